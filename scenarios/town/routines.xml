<?xml version="1.0" encoding="UTF-8"?>
<!-- The working day, and the small deeds in it that give people something to talk about. -->
<scenario format="1">
  <mood name="cross" of="townsfolk" fades="5m" icon="anger">
    <line>[me] {scowls|goes red to the ears}.</line>
  </mood>

  <plan name="live" roles="me:townsfolk">
    <repeat>
      <any retry="20s">
        <call plan="spend_time(me, me.work)" when="(clock at least 7:50 and clock under 12:30) or (clock at least 13:30 and clock under 18:00)" cost="1"/>
        <call plan="spend_time(me, me.local)" when="me.thirst over 0.7 and clock at least 12:30 and clock under 22:00" cost="2"/>
        <call plan="spend_time(me, me.home)" cost="3"/>
      </any>
    </repeat>
  </plan>

  <!-- Talk happens in the waits, when nobody has their hands full. -->
  <plan name="spend_time" roles="me:townsfolk where:place">
    <any>
      <do action="go(me, where)" when="me.place != where" cost="-9"/>
      <do action="greet(me, me.friend)" cost="random(0, 4)"
          when="me.friend.place == where and since(greet(me, me.friend)) over 20m and since(started greet(me.friend, me)) over 20m"/>
      <do action="snub(me, me.rival)" when="me.rival.place == where and since(snub(me, me.rival)) over 30m" cost="random(0, 30) - me.temper - 2 * me.cross"/>
      <do action="treat(me, me.friend)" when="where == me.local and me.friend.place == where and since(treat(me, _)) over 1h" cost="random(0, 8)"/>
      <do action="tipple(me)" when="where == me.local and since(tipple(me)) over 1h" cost="random(0, 20) - me.thirst"/>
      <do action="shirk(me)" when="where == me.work and since(shirk(me)) over 1h" cost="random(0, 60) + me.honesty"/>
      <do action="labour(me)" when="where == me.work" cost="1"/>
      <do action="potter(me)" cost="1.5"/>
    </any>
    <wait for="20s..70s"/>
  </plan>

  <!-- A queue of people with something to say would otherwise keep anyone from ever finishing. -->
  <action name="labour" roles="me:townsfolk" takes="8s..20s" interruptible="false" background="true"/>
  <action name="potter" roles="me:townsfolk" takes="5s..15s" interruptible="false" background="true"/>

  <action name="greet" roles="me:townsfolk friend:townsfolk" at="friend">
    <phrase>greet [friend]</phrase>
    <line by="me" to="friend">{There you are.|You're looking well.|Still alive, then?}</line>
    <line by="friend" to="me">{Mustn't grumble.|So they tell me.|And yourself.}</line>
  </action>

  <action name="snub" roles="me:townsfolk rival:townsfolk" takes="2s" interest="0.4">
    <phrase>cut [rival] dead</phrase>
    <phrase form="past">[me] cut [rival] dead</phrase>
    <line>[me] looks {straight through|just to the left of} [rival].</line>
  </action>
  <reaction name="take_offence" on="snub(_, me)" for="townsfolk" when="me.temper over 0.4" effect="me.cross = 1"/>

  <action name="treat" roles="me:townsfolk friend:townsfolk" at="friend" interest="0.4" values="peace:0.6" effect="regard(friend, me) = 0.8">
    <phrase>stand [friend] a drink</phrase>
    <phrase form="past">[me] stood [friend] a drink</phrase>
    <line by="me" to="friend">{Put your money away.|This one's mine.}</line>
  </action>

  <action name="tipple" roles="me:townsfolk" takes="6s" interest="0.5" values="discretion:-0.4">
    <phrase>drink the rent</phrase>
    <phrase form="past">[me] drank the rent</phrase>
    <line>[me] has {one more|one for the road, and one for the verge}.</line>
  </action>

  <action name="shirk" roles="me:townsfolk" takes="10s" interest="0.5" values="honesty:-0.5">
    <phrase>sleep on the job</phrase>
    <phrase form="past">[me] slept on the job</phrase>
    <line>[me] finds {a sack|a warm corner}, and rests [me:their] eyes.</line>
  </action>

  <!-- The first rumour of the day. -->
  <event name="top_up" roles="who:landlord" planned="false" trigger="who.local == inn and times(top_up) == 0">
    <do action="water_the_ale(who)"/>
  </event>
  <action name="water_the_ale" roles="me:landlord" takes="4s" interest="1" values="honesty:-0.7">
    <phrase>water the ale</phrase>
    <phrase form="past">[me] watered the ale</phrase>
    <line>[me] tops up a barrel from the pump, less quietly than [me:they] [me:thinks|think].</line>
  </action>
</scenario>
