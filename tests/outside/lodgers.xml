<!-- A story that never settles, and keeps every system at work. -->
<scenario format="1" title="The Lodgers" length="200h" ticks="10">
  <include library="narrative"/>
  <social pace="20s"/>
  <clock starts="06:00"/>
  <place name="kitchen"/> <place name="parlour"/> <door name="hatch" between="kitchen parlour"/>
  <property name="dirty" of="world"/> <mood name="cross" fades="10m"/>
  <prop name="pan" in="kitchen"/>
  <character name="maud" in="kitchen" plan="keep_house(me)" set="honesty = 1"/>
  <character name="perce" in="parlour" plan="graze(me)" set="honesty = 0"/>
  <character name="olive" in="parlour" plan="graze(me)" set="honesty = 1"/>
  <player may="take drop"/>

  <action name="cook" roles="me:character" at="pan" takes="2m..9m" when="pan.holder == none" effect="world.dirty = true">
    <line>[me] {stirs|tastes|salts} the stew.</line>
  </action>
  <action name="eat" roles="me:character host:character" at="host" takes="1m..5m"><line by="me" to="host">{More?|Lovely.}</line></action>
  <action name="snack" roles="me:character" at="kitchen" takes="20s" values="honesty:-0.8" interest="0.9"/>
  <action name="tut" roles="me:character" takes="2s"/>

  <plan name="keep_house" roles="me:character">
    <repeat retry="1m"><do action="cook(me)"/><wait for="5m..20m"/></repeat>
  </plan>
  <plan name="graze" roles="me:character">
    <repeat retry="1m">
      <any>
        <do action="eat(me, maud)" cost="random(0, 1)"/>
        <do action="snack(me)" cost="0.5 + me.cross" when="since(snack(me)) over 10m"/>
      </any>
      <do action="go(me, parlour)"/><wait for="5m..20m"/>
    </repeat>
  </plan>

  <pattern name="spoilt" roles="who:character" within="1h" story="snack(who); unless wash_up; eat(who, _)"/>
  <reaction for="maud" on="spoilt" effect="me.cross = 1" do="tut(me)"/>
  <reaction on="cook" effect="for every c in character: (knows(me, finished(snack(c))) = false; heard(c, me, blamed(snack(c))) = false)"/>
  <event name="wash_up" roles="me:character" trigger="me == olive and world.dirty and since(cook) over 4m" effect="world.dirty = false">
    <walk to="kitchen"/><animate name="scrub" for="1m"/>
  </event>
  <director><goal when="now over 190h"/></director>
</scenario>
