<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <goal name="seize_ship" roles="me:character" done="world.ship_taken" importance="1" interest="1" secret="true" values="loyalty:-1">
    <task action="storm_deck(me)"/>
    <task action="harangue(me)" known-to="obadiah"/>
  </goal>

  <goal name="open_grating" roles="me:character" done="world.grating_open" importance="0.8">
    <task action="lever_grating(me)"/>
    <task action="heave_grating(tobin)" known-to="tobin obadiah"/>
  </goal>

  <goal name="quiet_sentry" roles="me:character" done="world.sentry_quiet" importance="0.8">
    <task action="bribe_sentry(me)"/>
    <task action="drug_sentry(me)" known-to="obadiah kess"/>
    <task action="lull_sentry(fiddler)" pick="fiddler:character"/>
  </goal>

  <goal name="raise_crew" roles="me:character" done="count(c in character: c.sworn) at least 2" importance="0.8">
    <task action="swear_in(me, other)" pick="other:character" when="not other.sworn"/>
  </goal>

  <goal name="learn_oratory" roles="me:character" done="me.eloquent">
    <task action="read_sermons(me)" known-to="obadiah"/>
    <task action="take_lesson(me, obadiah)"/>
  </goal>

  <goal name="get_fed" roles="me:character" done="me.fed" importance="0.6" interest="0.9">
    <task action="eat_biscuit(me)"/>
    <task action="catch_rat(me)"/>
  </goal>

  <goal name="save_own_neck" roles="me:character" done="me.pardoned" importance="0.9" secret="true" values="loyalty:1">
    <task action="tip_off(me)" when="knows(me, wants(seize_ship(wren))) and regard(me, wren) under 0.5"/>
  </goal>

  <!-- More ways to the library's goals. -->
  <goal name="obtain">
    <task action="pilfer(me, owner, it)" pick="owner:character" when="it.holder == owner"/>
  </goal>
  <goal name="befriend">
    <task action="flatter(me, other)" when="not plays(other)"/>
  </goal>
</scenario>
