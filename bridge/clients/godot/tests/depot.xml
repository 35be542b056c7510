<?xml version="1.0" encoding="UTF-8"?>
<!-- The story of the levels that depot.gd builds. -->
<scenario format="1" title="Depot" length="none">
  <place name="yard" at="0 0" size="16 16"/>
  <place name="hall" at="12 0" size="8 8"/>
  <place name="pit" at="-14 0" size="12 12"/>
  <place name="loft" at="12 8" size="8 8"/>
  <way between="yard hall"/> <way between="yard pit"/>
  <door name="hatch" between="hall loft" closed="true"/>
  <mark name="urn" in="hall" at="13 2" room="8"/>
  <mark name="seam" in="pit" at="-18 3"/>
  <mark name="heap" in="pit" at="-12 -3" room="2"/>
  <mark name="north" in="yard" at="-5 6"/> <mark name="south" in="yard" at="-5 -6"/>

  <kind name="visitor" is="character"/>
  <property name="coins" type="number"/> <property name="loaves" type="number"/>
  <property name="loads" type="number"/> <property name="errand" type="mark"/>

  <player is="ida" may="go greet buy"/>
  <character name="ida" in="yard" at="4 -6" set="coins = 12"/>
  <character name="cook" in="hall" at="14 -2" set="loaves = 3"/>
  <character name="digger" in="pit" at="-14 0" plan="digging(me)"/>
  <character name="porter" in="yard" at="4 4" plan="carrying(me)"/>
  <character name="guest" kind="visitor" in="none" plan="visiting(me)"/>
  <character name="runner" kind="visitor" in="none" plan="running(me)"/>
  <prop name="torch" in="loft"/>

  <action name="greet" roles="me:character other:character" at="other" takes="1s"/>
  <action name="buy" roles="me:character" at="cook" when="cook.loaves over 0" succeeds="me.coins at least 5"
          effect="me.coins -= 5; cook.loaves -= 1"/>
  <action name="work" roles="me:character it:mark" at="it" takes="1s" effect="me.loads += 1"/>
  <plan name="digging" roles="me:character"><repeat><do action="work(me, seam)"/><do action="work(me, heap)"/></repeat></plan>
  <plan name="carrying" roles="me:character"><repeat><do action="work(me, urn)"/><do action="work(me, heap)"/></repeat></plan>
  <plan name="visiting" roles="me:character"><repeat><do action="work(me, urn)"/><do action="go(me, yard)"/></repeat></plan>
  <plan name="running" roles="me:character"><do action="work(me, me.errand)"/></plan>
</scenario>
