<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <test name="Two rounds of the orchard pay the toll" seeds="1..10" for="10m">
    <player at="1s" does="pick(hero, pippin)"/>
    <player at="60s" does="pick(hero, russet)"/>
    <player at="70s" does="pick(hero, codlin)"/>
    <player at="120s" does="pick(hero, pippin)"/>
    <player at="140s" does="sell_apples(hero)"/>
    <player at="260s" does="parley(hero)"/>
    <player answers="pay" after="1s"/>
    <player on="pay" after="5s" does="cross(hero)"/>
    <expect ending="toll" finally="hero.coins == 0"/>
  </test>

  <test name="Maud says how to find the toll" seeds="1..5" for="2m">
    <player at="1s" does="ask_maud(hero)"/>
    <player answers="What is wrong with the ferry?"/>
    <player answers="Where do I find twenty coins?"/>
    <player answers="Good day."/>
    <expect story="ask_maud(hero)" finally="world.knows_the_toll"/>
  </test>

  <test name="The shop gives no credit" seeds="1" for="10s">
    <player at="1s" does="buy_cudgel(hero)"/>
    <expect never="buy_cudgel(hero)" finally="hero.coins == 4 and not hero.armed"/>
  </test>

  <test name="Garrick, beaten and spared, gives up the oar" seeds="1..10" for="3m">
    <given effect="garrick.health = 0; hero.place = bank"/>
    <player answers="spare" after="1s"/>
    <player on="spare" after="5s" does="cross(hero)"/>
    <expect ending="bruises"/>
  </test>

  <test name="Dead, he stays down, and Anselm comes from the village to mourn" seeds="1..10" for="5m">
    <given effect="garrick.health = 0; hero.place = bank"/>
    <player answers="finish" after="1s"/>
    <player on="mourn" after="1s" does="cross(hero)"/>
    <expect story="finish(hero); mourn(anselm)" never="finish(hero); started guard(garrick)" ending="blood"/>
  </test>

  <test name="A beaten hero is robbed, and can try again" seeds="1..10" for="30s">
    <given effect="hero.health = 0; hero.coins = 7; garrick.health = 2; hero.place = bank"/>
    <expect story="rout" finally="hero.coins == 2 and hero.health == 1 and garrick.health == 8"/>
  </test>

  <test name="A traveller passes through, though the game gets in the way" seeds="1..10" for="12m" fail_cues="5%">
    <given effect="wayfarer.place = road"/>
    <expect story="hail(wayfarer); depart(wayfarer)"/>
  </test>
</scenario>
