<?xml version="1.0" encoding="UTF-8"?>
<!-- Two hundred nameless shoppers. The director needs a couple, and whoever it casts first it comes back to.
     No event says what it needs or does: "greenroom lab market" shows what is inferred. -->
<scenario format="1" title="Saturday at Tolley Cross" length="30m">
  <kind name="shopper" is="character"/>
  <kind name="trader" is="character"/>
  <kind name="stall" is="mark"/>
  <kind name="fountain" is="mark"/>

  <property name="laden" of="shopper"/>
  <property name="ashamed" of="shopper"/>
  <property name="leisure" of="shopper" type="number"/>
  <relation name="wronged" of="shopper shopper"/>
  <relation name="fond" of="shopper shopper"/>

  <place name="square" label="the market square" at="0 0" size="24 20" outdoors="true"/>
  <place name="fruit_row" label="Fruit Row" at="0 15" size="24 10" outdoors="true"/>
  <place name="arcade" label="the arcade" at="18 0" size="12 20"/>
  <place name="steps" label="the town hall steps" at="0 -14" size="24 8" outdoors="true"/>
  <way between="square fruit_row"/>
  <way between="square arcade"/>
  <way between="square steps"/>
  <mark name="quinces" label="the quince stall" kind="stall" in="fruit_row" at="-6 17" room="6"/>
  <mark name="plums" label="the plum stall" kind="stall" in="arcade" at="20 4" room="6"/>
  <mark name="dolphin" label="the dolphin fountain" kind="fountain" in="square" at="0 0" room="6"/>

  <character name="shopper" kind="shopper" count="80" in="square" plan="browse(me)"/>
  <character name="haggler" kind="shopper" count="60" in="fruit_row" plan="browse(me)"/>
  <character name="stroller" kind="shopper" count="40" in="arcade" plan="browse(me)"/>
  <character name="idler" kind="shopper" count="20" in="steps" set="leisure = 1"/>
  <character name="fiddler" label="the fiddler" kind="trader" pronouns="she" in="steps" at="4 -14"/>

  <plan name="browse" roles="me:shopper">
    <repeat>
      <wait for="40s..4m"/>
      <do pick="to:place" when="to != me.place" action="go(me, to)"/>
    </repeat>
  </plan>

  <include file="affordances.xml"/>
  <include file="events.xml"/>
  <include file="tests.xml"/>

  <director salience="2">
    <goal event="wish(_, _)"/>
    <goal event="request(_)"/>
    <goal event="collision(_, _)"/>
    <goal event="directions(_, _)"/>
    <goal event="dance(_, _)"/>
  </director>

  <ending name="dancing" label="Last Dance" on="dance">
    <line>Round them, the stalls are being packed away.</line>
  </ending>
</scenario>
