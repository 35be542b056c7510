<?xml version="1.0" encoding="UTF-8"?>
<!-- On some evenings the flat talks. Whatever an action's interest makes worth repeating goes from room to room, and in the end to Ines. -->
<scenario format="1">
  <social for="housemate ines" roam="true" pace="3s" least="0.6"/>
  <property name="talkative" of="world"/>
  <property name="out_talking"/>
  <given effect="world.talkative = chance(0.3)"/>

  <phrase id="open_door" form="past">[me] let [me:themself] into the front bedroom</phrase>
  <phrase id="take_sherry" form="past">[me] has been at the sherry</phrase>
  <phrase id="commission" form="past">[me] has ordered a poem</phrase>

  <predicate name="told" of="task" past="true"/>

  <!-- Each passes a thing on once, so that it travels. -->
  <rule name="gossip" roles="me:housemate to:housemate what:task" loudness="whisper" takes="5s" motive="interest(what)"
        when="world.talkative and doer(what) == wilf and knows(me, finished(what)) and not knows(to, finished(what))
              and not knows(me, told(what)) and count(c in housemate: knows(c, finished(what))) under 3"
        effect="tells(me, to, finished(what)); knows(me, told(what)) = true; me.out_talking = true">
    <line by="me" to="to" manner="low">{I don't like to talk, but|You didn't get this from me, but|Apparently} [what:past].</line>
    <line by="to" to="me">{No!|It stops with me.|It's always the quiet ones.}</line>
  </rule>

  <!-- Only someone who did not see it has the nerve to tell her. -->
  <rule name="drop_a_hint" roles="me:housemate to:character what:task" loudness="whisper" takes="5s" motive="interest(what) - 0.2"
        when="world.talkative and to == ines and knows(me, finished(what)) and not heard(me, me, finished(what))
              and not knows(to, finished(what)) and not knows(me, told(what)) and count(c in housemate: knows(c, finished(what))) at least 3"
        effect="tells(me, to, finished(what)); knows(me, told(what)) = true; me.out_talking = true">
    <line by="me" to="to">{I'm sure there's a good reason why|It's all round the flat that} [what:past].</line>
    <line by="to" to="me" manner="evenly">{Really.|I see.}</line>
  </rule>

  <action name="confront" roles="me:character him:character" at="him" takes="8s" interruptible="false"
          effect="me.cross += 0.6; him.found_out = true; him.nervous += 0.4">
    <line by="me" to="him">{Wilf. Were you in my room?|I hear you've been admiring my room.}</line>
    <line by="him" to="me">{I thought I smelt smoke. It was a very small smoke. It's gone.|I was checking that it was still there.}</line>
    <missing><line>[me] has a question for [him], and it will keep.</line></missing>
  </action>

  <plan name="have_it_out" roles="me:character him:character">
    <any>
      <do action="confront(me, him)" cost="1"/>
      <wait for="1s" cost="2"/>
    </any>
  </plan>

  <action name="slip_back" roles="me:character room:place" at="room" effect="me.out_talking = false"/>

  <plan name="drift_back" roles="me:housemate">
    <repeat>
      <wait until="me.out_talking"/>
      <wait for="4s"/>
      <any><do action="slip_back(me, me.haunt)" cost="1"/><wait for="10s" cost="2"/></any>
    </repeat>
  </plan>
</scenario>
