<?xml version="1.0" encoding="UTF-8"?>
<!-- Whatever else has happened, the director means there to be a wedding, with a groom and two rings. -->
<scenario format="1">
  <property name="assembled" of="world"/>
  <property name="banns_read" of="world"/>
  <property name="objected" of="world"/>
  <property name="cleared" of="world"/>
  <property name="wed" of="world"/>
  <property name="called_off" of="world"/>

  <director>
    <goal event="vows" by="13:45" missed="world.called_off = true"/>
  </director>

  <!-- ===== The rings ===== -->

  <action name="wish" roles="me:character it:trinket" at="well" takes="3s" when="it.holder == me" effect="it.place = none">
    <phrase>throw [it] down the well, for luck</phrase>
    <line>[me] drops [it] down the well. It is some time before the splash.</line>
    <instead action="hit_the_bucket(me, it)"/>
    <instead action="lose_heart(me, it)" cost="1.2"/>
  </action>
  <action name="hit_the_bucket" roles="me:character it:trinket" at="well" takes="4s" loudness="loud" interest="0.7">
    <phrase>throw [it] down the well</phrase>
    <phrase form="past">[me] tried to throw [it] down the well</phrase>
    <line>[me] lets go of [it]. There is a clang, and the bucket hands [it:them] straight back.</line>
  </action>
  <action name="lose_heart" roles="me:character it:trinket" at="well" takes="3s">
    <line>[me] winds up to throw, meets the eye of a bishop's widow, and turns it into a wave.</line>
  </action>

  <event name="fetch_rings" when="rings.holder == none and rings.place != none" hours="12:20..14:00" effect="rings.holder = honoria">
    <walk who="honoria" to="rings"/>
    <line by="honoria" for="3s">I shall look after the rings. I have met the best man.</line>
  </event>
  <event name="reclaim_rings" when="rings.holder == wynn" hours="12:20..14:00" cost="2" retry="5s" effect="rings.holder = honoria">
    <walk who="honoria" to="wynn"/>
    <line by="honoria" to="wynn" for="2s">Those are not a tip, Wynn.</line>
  </event>

  <!-- ===== The groom ===== -->

  <event name="winkle_out" when="edmund.fled" hours="12:24..14:00" effect="edmund.fled = false" retry="5s">
    <walk who="honoria" to="hamper"/>
    <line by="honoria" for="4s">Edmund, you did this on your first day at school. Come out.</line>
    <line by="edmund" for="3s">There's nobody here but the laundry.</line>
    <walk who="edmund" to="honoria"/>
    <line for="3s">He is unpacked, and brushed.</line>
  </event>

  <!-- ===== The service ===== -->

  <event name="procession" at="chapel" when="rings.holder == honoria and not edmund.fled" hours="12:30..14:00" loudness="loud"
         effect="world.assembled = true">
    <parallel>
      <walk who="honoria" to="chapel"/> <walk who="hester" to="chapel"/> <walk who="tilly" to="chapel"/>
      <walk who="dunstan" to="chapel"/> <walk who="jasper" to="chapel"/> <walk who="minnow" to="chapel"/>
      <walk who="posy" to="chapel"/> <walk who="edmund" to="chapel"/> <walk who="colonel" to="chapel"/>
    </parallel>
    <line by="canon" for="6s">Dearly beloved. Is that everybody? Then we are gathered here.</line>
    <line when="dowry.holder == canon" for="5s">The Canon opens his case for a sermon, looks at ten thousand pounds, and shuts it again.</line>
    <line by="canon" when="dowry.holder == canon" for="4s">My text today is "Ask, and it shall be given".</line>
  </event>

  <event name="impediment" at="chapel" when="world.assembled" loudness="loud" effect="world.banns_read = true">
    <line by="canon" for="6s">If anyone knows any just impediment, let them declare it now.</line>
    <choice who="hester">
      <option name="object" when="knows(hester, finished(kiss(posy, _))) and not knows(hester, finished(don(tilly)))" cost="0">
        <line by="hester" for="6s" when="heard(hester, hester, finished(kiss(posy, _)))">I had not meant to mention it. But I saw the bride in the arbour, kissing the chauffeur.</line>
        <line by="hester" for="6s" when="not heard(hester, hester, finished(kiss(posy, _)))">I never listen to gossip. But the bride has been kissing somebody in the arbour.</line>
        <line by="posy" to="hester" for="3s">I have been doing WHAT?</line>
        <line by="edmund" when="not edmund.doubts and not knows(edmund, finished(don(tilly))) and times(not_posy) == 0" for="3s">Am I the last to hear of this?</line>
      </option>
      <option name="hold_peace" cost="1"><line for="4s">Everyone looks at Aunt Hester, who for once has nothing.</line></option>
    </choice>
  </event>
  <action name="object" roles="me:character" loudness="loud"
          effect="world.objected = true; if not knows(edmund, finished(don(tilly))) and times(not_posy) == 0 then edmund.doubts = true"/>

  <!-- Only a guest who strayed into the rose walk at the right moment can say who it was. -->
  <event name="testify" roles="witness:guest" planned="false" at="chapel" loudness="loud" during="morning"
         trigger="world.banns_read and world.objected and not world.cleared and times(started vows) == 0"
         effect="world.cleared = true; edmund.doubts = false">
    <casting role="witness" primed="believes(witness, times(doff(_))) over 0 and believes(witness, times(kiss(_, _))) over 0"/>
    <line for="4s">At the back, behind a pillar, somebody stands up whom neither family can place.</line>
    <line by="witness" to="canon" for="7s">Excuse me. I was in the rose walk too, only I stayed for the end. The veil came off, and it was the bridesmaid.</line>
    <line by="canon" to="witness" for="3s">And you are?</line>
    <line by="witness" to="canon" for="4s">I think I'm at the wrong wedding.</line>
    <line by="edmund" to="posy" for="3s">I never doubted you.</line>
  </event>

  <event name="confess" planned="false" at="chapel" loudness="loud" during="morning"
         trigger="world.banns_read and world.objected and times(confess) + times(started vows) == 0
                  and not doing(testify) and since(impediment) over 2s and (world.cleared or tilly.nerve over 0.6)"
         effect="world.cleared = true; edmund.doubts = false">
    <line by="tilly" for="6s">Oh, all right, it was me! I only borrowed it to make Dunstan think of marriage.</line>
    <choice who="dunstan">
      <option name="propose" cost="0.3">
        <line by="dunstan" to="tilly" for="4s">Oh! Is that what it was? Yes, go on, then.</line>
      </option>
      <option name="miss_the_point" cost="dunstan.nerve + 0.2">
        <line by="dunstan" to="tilly" for="4s">Whose?</line>
      </option>
    </choice>
  </event>
  <action name="propose" roles="me:principal" effect="me.engaged = true"/>

  <event name="vows" at="chapel" retry="2m" loudness="loud"
         when="world.banns_read and rings.holder == honoria and not doing(testify) and not doing(confess)
               and min(since(impediment), since(testify)) over 4s">
    <line by="canon" to="edmund" for="4s">Edmund, will you have this woman?</line>
    <choice who="edmund" default="i_will">
      <option name="i_wont" when="edmund.doubts" cost="1 - edmund.nerve">
        <line by="edmund" for="4s">I… no. Sorry, Mother. I've practised it so often, too. I won't.</line>
      </option>
      <option name="i_will" cost="0.55">
        <line by="edmund" for="3s" when="not edmund.doubts">I wool.</line>
        <line by="edmund" for="3s" when="edmund.doubts">I don't care whom she kissed. I wool.</line>
        <line by="canon" to="posy" for="4s">Near enough. Posy, will you have this man?</line>
        <choice who="posy" default="marry_him">
          <option name="refuse_him" when="posy.insulted" cost="1 - posy.nerve">
            <line by="posy" for="5s">I said I should think about it, and I have. No.</line>
          </option>
          <option name="marry_him" cost="0.7">
            <line by="posy" for="3s" when="posy.insulted">He will be hearing about the arbour for fifty years. I will.</line>
            <line by="posy" for="3s" when="not posy.insulted">I will.</line>
            <line for="5s">Honoria produces the rings. The Canon pronounces them man and wife, very fast.</line>
          </option>
        </choice>
      </option>
    </choice>
  </event>
  <action name="marry_him" roles="me:principal" effect="world.wed = true"/>

  <event name="last_dance" planned="false" during="evening"
         trigger="times(present_dowry) over 0 and since(present_dowry) over 60s and not doing(denounce) and not doing(ask_the_usher)">
    <line by="colonel" to="canon" when="times(berate) over 0 and world.cleared" for="4s">It seems I owe you an apology, padre. About the arbour.</line>
    <line by="canon" to="colonel" when="times(berate) over 0 and world.cleared" for="4s">Is THAT what you meant? Oh, but how flattering.</line>
    <line by="colonel" to="canon" when="times(berate) over 0 and not world.cleared" for="4s">I shall be watching you at the christening, padre.</line>
    <line by="canon" to="colonel" when="times(berate) over 0 and not world.cleared" for="3s">So few people do.</line>
    <line by="edmund" to="posy" for="4s">I thought that went rather smoothly.</line>
    <line by="posy" to="edmund" for="4s">Dance, Edmund.</line>
  </event>
</scenario>
