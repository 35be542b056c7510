<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <test name="The town goes to work" seeds="1" for="3m">
    <expect finally="count(it in townsfolk: it.place == it.work) over 800"/>
  </test>

  <test name="The director starts a feud, a courtship and a theft" seeds="1" for="2m">
    <expect story="insult(?a, ?b); brawl(?a, ?b)"/>
    <expect story="pick_flowers(?a); woo(?a, ?b); pledge(?a, ?b)"/>
    <expect story="admire(?thief, ?loot); steal(?thief, ?loot)"/>
  </test>

  <test name="What was seen at the inn is known in another ward" seeds="1" for="3m">
    <expect finally="some(it in townsfolk: it.local != inn and knows(it, finished(water_the_ale(ada_ashley))))"/>
  </test>

  <test name="The stranger can arrest someone whom no plot needs" seeds="1" for="20s">
    <player at="6s" does="lock_up(stranger, ada_ashley)"/>
    <expect finally="ada_ashley.locked_up"/>
  </test>
</scenario>
