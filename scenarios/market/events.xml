<?xml version="1.0" encoding="UTF-8"?>
<!-- Only trees. What each needs and does follows from the affordances in it. -->
<scenario format="1">
  <event name="wish" roles="who:shopper where:fountain">
    <do action="toss_coin(who, where)"/>
  </event>

  <event name="request" roles="who:shopper">
    <casting role="who" within="25" of="fiddler"/>
    <do action="tip(who, fiddler)"/>
  </event>

  <event name="directions" roles="lost:shopper local:shopper">
    <casting role="lost" primed="lost.leisure under 1"/>
    <do action="ask_the_way(lost, local)"/>
  </event>

  <event name="shop" roles="who:shopper where:stall">
    <do action="fill_basket(who, where)"/>
  </event>

  <event name="collision" roles="clumsy:shopper victim:shopper">
    <do action="jostle(clumsy, victim)"/>
    <do action="scold(victim, clumsy)"/>
  </event>

  <event name="amends" roles="clumsy:shopper victim:shopper where:stall">
    <fallback>
      <check when="clumsy.laden"/>
      <do action="fill_basket(clumsy, where)"/>
    </fallback>
    <do action="make_good(clumsy, victim)"/>
  </event>

  <event name="dance" roles="one:shopper other:shopper">
    <line by="one" to="other">She's playing it slower.</line>
    <do action="whirl(one, other)"/>
  </event>
</scenario>
