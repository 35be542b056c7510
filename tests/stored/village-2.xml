<scenario format="1" length="none" budget="10">
  <include library="narrative"/>
  <place name="green"/> <place name="mill"/> <way between="green mill"/>
  <kind name="villager" is="character"/>
  <property name="coins" type="number"/> <property name="sore"/> <property name="rival" type="character"/>
  <property name="feast" of="world"/>
  <character name="local" kind="villager" count="20" in="green" plan="idle(me)"/>
  <character name="ann" kind="villager" in="green" set="coins = 2.5; rival = bo" plan="idle(me)"/>
  <character name="bo" kind="villager" in="mill" set="coins = -3"/>
  <character name="cy" kind="villager" in="mill" plan="visit(me)"/>
  <character name="pat" in="green"/> <player is="pat" may="pinch repent"/>
  <given effect="believes(ann, bo.coins) = 7"/>

  <action name="pinch" roles="me:character" takes="1s" interest="1" effect="me.coins += 1"/>
  <action name="repent" roles="me:character" takes="1s"/>
  <plan name="idle" roles="me:villager">
    <repeat><wait for="10s..30s"/><any><do action="repent(me)" when="times(pinch(_)) over 3 or bo.coins over 9"/><wait for="1s"/></any></repeat>
  </plan>
  <plan name="visit" roles="me:villager"><all><wait for="5s"/><do action="go(me, green)"/><wait for="1h"/></all></plan>
  <social for="villager" forget="20m"/>
  <pattern name="remorse" roles="who:character" within="10m" story="pinch(who); repent(who)"/>

  <event name="brawl" roles="a:villager b:villager" effect="b.sore = true"><walk who="a" to="b"/><wait for="2m"/></event>
  <event name="treat" roles="a:villager b:villager" when="world.feast" effect="b.coins = 100"><wait for="1s"/></event>
  <director>
    <goal when="local_3.coins over 99"/>
    <pool><goal name="feud" roles="a:villager b:villager" if="b == a.rival and not b.sore" event="brawl(a, b)" rest="5m"/></pool>
  </director>
</scenario>
