<?xml version="1.0" encoding="UTF-8"?>
<!-- The house, who is in it, and what the usher can do there. -->
<scenario format="1">
  <kind name="hiding_place" is="place"/>
  <kind name="principal" is="character"/>
  <kind name="relative" is="principal"/>
  <kind name="guest" is="character"/>
  <kind name="case" is="prop"/>
  <kind name="trinket" is="prop"/>

  <property name="fixed" of="prop"/>
  <property name="strays" of="guest"/>
  <property name="worth_a_look" of="place"/>
  <trait name="nerve" of="principal"/>

  <place name="hall" at="0 0" size="10 8" set="worth_a_look = true"/>
  <place name="library" at="9 0" size="8 8" set="worth_a_look = true"/>
  <place name="bedroom" label="Posy's room" at="0 7" size="8 6"/>
  <place name="scullery" at="-8 0" size="6 8"/>
  <place name="yard" outdoors="true" at="-16 0" size="10 8"/>
  <place name="lawn" outdoors="true" at="0 -16" size="30 24"/>
  <place name="arbour" outdoors="true" at="18 -10" size="6 6"/>
  <place name="rose_walk" outdoors="true" at="18 -18" size="6 10" set="worth_a_look = true"/>
  <place name="chapel" at="-23 -18" size="16 18"/>

  <way between="hall library"/>
  <way between="hall bedroom"/>
  <way between="hall scullery"/>
  <way between="scullery yard"/>
  <way between="hall lawn" muffles="2"/>
  <way between="lawn chapel" muffles="3"/>
  <way between="lawn arbour" muffles="3"/>
  <way between="lawn rose_walk" muffles="3"/>
  <!-- A gap in the hedge: the rose walk has the view, and nothing can be heard. -->
  <way between="rose_walk arbour" sight="from == rose_walk" muffles="3" length="30"/>

  <prop name="wardrobe" in="bedroom" at="3 9" set="fixed = true"/>
  <place name="frocks" kind="hiding_place" label="the wardrobe"/>
  <way between="wardrobe frocks" sight="from == frocks"/>
  <prop name="chest" label="the map chest" in="library" at="12 3" set="fixed = true"/>
  <place name="maps" kind="hiding_place" label="the map chest"/>
  <way between="chest maps"/>
  <prop name="hamper" label="the laundry hamper" in="scullery"/>
  <place name="linen" kind="hiding_place" label="the laundry hamper"/>
  <way between="hamper linen"/>

  <mark name="well" in="lawn" at="10 -8"/>
  <prop name="rings" kind="trinket" pronouns="they" in="hall"/>
  <prop name="horseshoe" kind="trinket" label="the lucky horseshoe" in="yard"/>
  <prop name="veil" in="bedroom"/>
  <prop name="dowry" kind="case" label="the dowry case" in="colonel"/>
  <prop name="sermons" kind="case" label="the sermon case" in="canon"/>

  <character name="wynn" kind="relative" in="hall"/>
  <character name="posy" kind="principal" pronouns="she" in="bedroom" set="nerve = random(0, 1)" plan="get_ready(me)"/>
  <character name="edmund" kind="principal" pronouns="he" in="hall" set="nerve = random(0, 1)" plan="learn_the_words(me)">
    <pursue plan="face_the_worst(me)" when="me.doubts and me.resolve != none" hours="11:00..12:30" during="morning"/>
  </character>
  <character name="tilly" kind="relative" pronouns="she" in="bedroom" set="nerve = random(0, 1)">
    <pursue plan="be_proposed_to(me)" hours="11:00..12:20" during="morning"/>
  </character>
  <character name="dunstan" kind="principal" pronouns="he" in="yard" set="nerve = random(0, 1)">
    <pursue plan="keep_tryst(me)" hours="11:04..12:20" during="morning"/>
  </character>
  <character name="hester" kind="relative" label="Aunt Hester" pronouns="she" in="lawn">
    <pursue plan="inspect_roses(me)" hours="11:08..12:10" during="morning" when="not knows(me, finished(kiss(_, _)))"/>
  </character>
  <character name="colonel" kind="relative" label="the Colonel" pronouns="he" in="library">
    <pursue plan="do_the_honours(me)" during="morning"/>
    <pursue plan="defend_her_name(me)" priority="2" hours="11:00..12:25" when="knows(me, finished(kiss(posy, canon)))"/>
    <pursue plan="stand_guard(me)" priority="3" hours="11:00..12:25" when="knows(me, finished(shake_on_it(jasper, crake)))"/>
  </character>
  <character name="honoria" kind="relative" pronouns="she" in="hall" set="nerve = random(0, 1)">
    <pursue plan="put_things_straight(me)" hours="11:00..12:20" during="morning"/>
  </character>
  <character name="minnow" kind="relative" pronouns="she" in="hall">
    <pursue plan="play_sardines(me)" during="morning"/>
  </character>
  <character name="canon" kind="principal" label="the Canon" pronouns="he" in="chapel">
    <pursue plan="prepare_to_preach(me)" during="morning"/>
  </character>
  <character name="jasper" kind="principal" pronouns="he" in="lawn">
    <pursue plan="pay_his_debts(me)" when="world.plotted" hours="11:58..12:28" during="morning"/>
  </character>
  <character name="crake" kind="principal" label="Mrs Crake" pronouns="she" in="scullery">
    <pursue plan="wait_in(me, scullery)" when="world.plotted" during="morning"/>
  </character>
  <character name="noakes" kind="principal" pronouns="he" in="yard">
    <pursue plan="do_the_laundry(me)" when="world.plotted" during="morning"/>
  </character>
  <character name="guest" kind="guest" count="200" in="lawn" set="strays = chance(0.015)" plan="be_a_guest(me)">
    <pursue plan="wait_in(me, chapel)" hours="12:22..14:00" during="morning"/>
  </character>

  <player is="wynn" may="go hide take drop don doff wish"/>

  <action name="take" roles="me:character it:prop" at="it" takes="1s" when="it.holder == none and not it.fixed" effect="it.holder = me">
    <line>[me] picks up [it].</line>
  </action>
  <action name="drop" roles="me:character it:prop" takes="1s" when="it.holder == me and not (it == veil and me.veiled)" effect="it.holder = none">
    <phrase>put down [it]</phrase>
    <line>[me] puts down [it].</line>
  </action>
  <action name="hide" roles="me:character spot:hiding_place" at="spot" takes="2s" loudness="whisper">
    <phrase>hide in [spot]</phrase>
    <line>[me] {pulls in the last of [me:their] feet|makes [me:themself] small}, and keeps very still.</line>
  </action>
  <action name="mingle" roles="me:guest" takes="3m..7m" background="true"/>

  <plan name="wait_in" roles="me:character room:place"><do action="go(me, room)"/></plan>

  <!-- A few of the two hundred cannot stay where they are put, and so see things. -->
  <plan name="be_a_guest" roles="me:guest">
    <repeat>
      <any>
        <all pick="room:place" when="me.strays and room.worth_a_look and room != me.place" hours="11:03..12:20"
             cost="random(0, 1) - (if room == rose_walk and clock under 11:15 then 0.3 else 0)">
          <do action="go(me, room)"/>
          <wait for="50s..2m"/>
        </all>
        <wait for="5s" when="me.strays" cost="1.5"/>
        <do action="mingle(me)" cost="2"/>
      </any>
    </repeat>
  </plan>

  <!-- Where Minnow hides decides which secret she comes out with. -->
  <action name="start_sardines" roles="me:character" loudness="loud">
    <line>[me], the bride's sister, is nine.</line>
    <line by="me">We're playing sardines! I'm hiding, and you've all got to find me!</line>
    <line>Nobody has any intention of it.</line>
  </action>
  <action name="give_up_sardines" roles="me:character room:place" at="room">
    <line by="me">Nobody even looked. Well, I know something, and I shall tell.</line>
  </action>
  <action name="sulk" roles="me:character room:place" at="room"><line by="me">Nobody even looked.</line></action>
  <property name="hidden"/>
  <reaction on="hide(me, _)" for="minnow" effect="me.hidden = true"/>
  <reaction on="started give_up_sardines(me, _)" for="minnow" effect="me.hidden = false"/>

  <plan name="play_sardines" roles="me:character">
    <wait for="45s"/>
    <do action="start_sardines(me)"/>
    <any>
      <do action="hide(me, maps)"/>
      <do action="hide(me, frocks)"/>
    </any>
    <wait for="6m..11m"/>
    <any>
      <do action="give_up_sardines(me, hall)" when="knows(me, finished(don(tilly))) or knows(me, finished(shake_on_it(_, _)))" cost="1"/>
      <do action="sulk(me, hall)" cost="2"/>
    </any>
  </plan>
</scenario>
