<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <test name="If Wren does nothing, the ship makes port" seeds="1..5">
    <expect ending="landfall" story="decide(tobin, get_fed(tobin))"/>
  </test>

  <test name="Kess sells what she is told in confidence" seeds="1..10">
    <player at="1s" does="decide(wren, seize_ship(wren))"/>
    <player at="2s" does="confide(wren, kess, wants(seize_ship(wren)))"/>
    <expect ending="betrayed"/>
  </test>

  <test name="Unless she has been bought first" seeds="1..5">
    <given effect="regard(kess, wren) = 1; for every c in character: c.fed = true"/>
    <player at="1s" does="decide(wren, seize_ship(wren))"/>
    <player at="2s" does="confide(wren, kess, wants(seize_ship(wren)))"/>
    <expect never="started tip_off" finally="heard(kess, wren, secret(seize_ship(wren)))"/>
  </test>

  <test name="Obadiah gets, by trade or by charm, what Wren was refused" seeds="1..10">
    <given effect="knows(wren, wants(obtain(wren, spike))) = true; believes(wren, spike.holder) = kess"/>
    <player at="1s" does="ask_for(wren, kess, spike)"/>
    <player on="failed ask_for(wren, kess, spike)" does="delegate(wren, obadiah, hand_over(obadiah, spike, wren))"/>
    <expect story="accept(obadiah, wren, _); hand_over(obadiah, spike, wren)" share="at least 70%"/>
    <expect story="trade(obadiah, kess, tobacco, spike)" share="20%..80%"/>
  </test>

  <test name="With the way clear, and two behind her, Wren takes the ship" seeds="1..5">
    <given effect="knows(wren, wants(seize_ship(wren))) = true; world.grating_open = true; world.sentry_quiet = true;
                   tobin.sworn = true; obadiah.sworn = true"/>
    <player at="1s" does="storm_deck(wren)"/>
    <expect ending="captain"/>
  </test>

  <test name="With the words for it, she talks the crew round" seeds="1">
    <given effect="knows(wren, wants(seize_ship(wren))) = true; knows(wren, can(harangue(wren))) = true;
                   world.sentry_quiet = true; wren.eloquent = true; tobin.sworn = true; obadiah.sworn = true"/>
    <player at="1s" does="harangue(wren)"/>
    <expect ending="elected"/>
  </test>
</scenario>
