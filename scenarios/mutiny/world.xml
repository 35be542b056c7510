<?xml version="1.0" encoding="UTF-8"?>
<scenario format="1">
  <value name="loyalty" usual="0.2"/>
  <value name="peace" usual="0.3"/>

  <property name="berth" type="place"/>
  <property name="eloquent"/>
  <property name="fed"/>
  <property name="sworn"/>
  <property name="watchful"/>
  <property name="musical"/>
  <property name="pardoned"/>
  <property name="grating_open" of="world"/>
  <property name="sentry_quiet" of="world"/>
  <property name="ship_taken" of="world"/>

  <model for="place" shape="hold"/>
  <place name="orlop" at="0 0" size="4 4"/>
  <place name="cable_tier" at="-4 0" size="4 4"/>
  <place name="bread_room" at="4 0" size="4 4"/>
  <place name="bilge" at="0 -4" size="4 4"/>
  <way between="orlop cable_tier"/>
  <way between="orlop bread_room"/>
  <way between="orlop bilge"/>
  <mark name="grating" in="orlop" at="0 1.5" facing="90" room="2"/>

  <!-- They whisper, because of the sentry: nobody hears talk that is not meant for them. -->
  <character name="wren" pronouns="she" in="cable_tier" hearing="0" plan="wake(me)"/>
  <character name="obadiah" pronouns="he" in="bread_room" hearing="0" style="grand" plan="keep_to_berth(me)"
             set="eloquent = true; fed = true; honesty = 1; peace = 0.9; discretion = random(0.6, 1)"/>
  <character name="tobin" pronouns="he" in="orlop" hearing="0" style="slow" plan="keep_to_berth(me)"
             set="musical = true; honesty = 0.9; peace = 0; discretion = random(0, 0.6)"/>
  <character name="kess" pronouns="she" in="bilge" hearing="0" style="sharp" plan="keep_to_berth(me)"
             set="watchful = true; fed = true; honesty = random(0, 0.5); loyalty = 0"/>
  <player is="wren" may=""/>

  <prop name="spike" label="the marlinspike" in="kess"/>
  <prop name="rum" label="the flask of rum" in="kess"/>
  <prop name="primer" label="the book of sermons" in="obadiah"/>
  <prop name="fiddle" in="obadiah"/>
  <prop name="tobacco" in="obadiah"/>
  <prop name="laudanum" in="obadiah"/>
  <prop name="candle" in="tobin"/>
  <prop name="ring" label="the garnet ring" in="wren"/>
  <prop name="biscuit" label="the last biscuit" in="wren"/>

  <given effect="for every c in character: c.berth = c.place"/>
  <given effect="fancies(kess, tobacco) = true; fancies(kess, ring) = true; fancies(tobin, fiddle) = true; fancies(tobin, biscuit) = true;
                 fancies(obadiah, ring) = true; fancies(obadiah, candle) = true; fancies(obadiah, rum) = true"/>
  <given effect="regard(obadiah, wren) = 0.4; regard(obadiah, tobin) = 0.2; regard(kess, wren) = -0.3; regard(tobin, kess) = 0.1"/>

  <!-- It is dark, and nobody has been showing off their belongings. -->
  <given effect="for every c in character: for every it in prop:
                   if it.holder != c then (believes(c, it.holder) = unknown; believes(c, it.place) = unknown)"/>
  <given effect="for every c in character: believes(c, kess.watchful) = unknown"/>
  <!-- Only Obadiah, who cooked for them, knows what the others would like. -->
  <fact name="covets" roles="who:character it:prop" is="fancies(who, it)" interest="0.1"/>
  <given effect="for every c in character: for every other in character: for every it in prop:
                   if c != obadiah then believes(c, fancies(other, it)) = unknown"/>
  <given effect="knows(wren, might(seize_ship(wren))) = true; knows(tobin, might(get_fed(tobin))) = true;
                 knows(kess, wants(save_own_neck(kess))) = true"/>

  <action name="wake" roles="me:character" takes="0s">
    <line>The Perpetua makes Port Royal at dawn, and so will the four sailors in her hold, briefly.</line>
    <line>[me] has a ring, a biscuit and an idea. Somewhere in the dark are [tobin], [obadiah] and [kess], who would sell any of them.</line>
  </action>
  <plan name="wake" roles="me:character"><do action="wake(me)"/></plan>

  <plan name="keep_to_berth" roles="me:character">
    <repeat>
      <wait until="me.place != me.berth"/>
      <wait for="20s"/>
      <do action="go(me, me.berth)" retry="5s"/>
    </repeat>
  </plan>
</scenario>
