<?xml version="1.0" encoding="UTF-8"?>
<!-- An obstacle is met by trying, unless it is known to someone. They are met in the order written. -->
<scenario format="1">

  <!-- ===== The ship ===== -->

  <action name="storm_deck" roles="me:character" at="grating" takes="6s" values="peace:-0.8" effect="world.ship_taken = true">
    <line>[me] goes up the ladder first, past the sentry, with the others roaring behind her.</line>
    <obstacle name="grating_down" when="not world.grating_open" opens="open_grating(me)">
      <line>[me] charges up the ladder, and finds the grating with her head. It is bolted.</line>
    </obstacle>
    <obstacle name="sentry_awake" when="not world.sentry_quiet" opens="quiet_sentry(me)" known-to="obadiah">
      <line>[me] puts one eye above the coaming, and is looked at by a musket.</line>
    </obstacle>
    <obstacle name="outnumbered" when="count(c in character: c.sworn) under 2" opens="raise_crew(me)" known-to="obadiah tobin">
      <line>[me] counts eleven men on deck, and looks behind her. She needs two she can trust, and has [#count(c in character: c.sworn)].</line>
    </obstacle>
  </action>

  <action name="harangue" roles="me:character" at="grating" takes="8s" values="peace:0.8" effect="world.ship_taken = true">
    <line by="me">Shipmates! When did you last see your pay? And when did you last see the captain's waistcoat?</line>
    <line>There is a long silence overhead, of men thinking about the waistcoat.</line>
    <obstacle name="no_orator" when="not me.eloquent" opens="learn_oratory(me)">
      <line by="me">Shipmates! The thing is. It's like this. You know.</line>
      <line>A bucket is emptied through the grating.</line>
    </obstacle>
    <obstacle name="shouted_down" when="not world.sentry_quiet" opens="quiet_sentry(me)">
      <line>[me] gets as far as "Shipmates", and the sentry begins to beat a drum.</line>
    </obstacle>
    <obstacle name="no_chorus" when="count(c in character: c.sworn) under 2" opens="raise_crew(me)">
      <line>[me] speaks beautifully, and pauses for a cheer. Nobody has been asked to give one.</line>
    </obstacle>
  </action>

  <action name="tip_off" roles="me:character" at="grating" takes="5s" values="loyalty:1 discretion:-0.3" effect="me.pardoned = true">
    <line>[me] presses her face to the grating, and asks what a pardon is going for.</line>
  </action>

  <!-- ===== The grating ===== -->

  <action name="lever_grating" roles="me:character" at="grating" takes="4s" effect="world.grating_open = true">
    <line>[me] works [spike] under the bolt. It gives, with a noise like a stepped-on cat.</line>
    <obstacle name="no_lever" when="spike.holder != me" opens="obtain(me, spike)">
      <line>[me] loses two fingernails. This is a job for a marlinspike.</line>
    </obstacle>
  </action>

  <action name="heave_grating" roles="me:character" at="grating" takes="4s" effect="world.grating_open = true">
    <line>[me] stands up under the grating, and goes on standing up. The bolts come too.</line>
    <obstacle name="famished" when="not me.fed" opens="get_fed(me)" known-to="tobin"/>
  </action>

  <!-- ===== The sentry ===== -->

  <action name="bribe_sentry" roles="me:character" at="grating" takes="4s" values="honesty:-0.3"
          effect="world.sentry_quiet = true; ring.place = none">
    <line>[me] holds [ring] up to the light. The sentry remembers something that he has to do at the other end of the ship.</line>
    <obstacle name="no_bribe" when="ring.holder != me" opens="obtain(me, ring)" known-to="character"/>
  </action>

  <action name="drug_sentry" roles="me:character" at="grating" takes="5s" values="honesty:-0.6 peace:-0.3"
          effect="world.sentry_quiet = true; rum.place = none; laudanum.place = none">
    <line>[me] passes up a little something against the cold. Presently there is a sound like a sack of boots sitting down.</line>
    <obstacle name="no_drink" when="rum.holder != me" opens="obtain(me, rum)" known-to="character"/>
    <obstacle name="no_drug" when="laudanum.holder != me" opens="obtain(me, laudanum)" known-to="character"/>
  </action>

  <action name="lull_sentry" roles="me:character" at="grating" takes="8s" values="peace:0.5" effect="world.sentry_quiet = true">
    <line>[me] plays something slow, about a mother. The sentry weeps, and then snores.</line>
    <obstacle name="no_fiddle" when="fiddle.holder != me" opens="obtain(me, fiddle)" known-to="character"/>
    <obstacle name="tone_deaf" when="not me.musical">
      <line>[me] draws the bow once. The sentry has never been so awake.</line>
    </obstacle>
  </action>

  <!-- ===== The others ===== -->

  <action name="swear_in" roles="me:character other:character" at="other" values="loyalty:-0.5" secret="true" effect="other.sworn = true">
    <line by="me" to="other">When the moment comes, are you with me?</line>
    <line id="sworn" by="other" to="me">To the end.</line>
    <obstacle name="no_trust" when="regard(other, me) under 0.5" opens="befriend(me, other)">
      <line by="me" to="other">When the moment comes, are you with me?</line>
      <line id="unsworn" by="other" to="me">I hardly know you.</line>
    </obstacle>
  </action>

  <action name="flatter" roles="me:character other:character" at="other" values="honesty:-0.2" interest="0.2" effect="regard(other, me) += 0.3">
    <line by="me" to="other">{It's a wonder to me they never made you an officer.|I've always said you were wasted on the sea.|If I must hang, I could not ask for better company.}</line>
    <line>[other] {sits a little straighter|pretends not to be pleased|had often thought so}.</line>
    <obstacle name="clumsy_tongue" when="not me.eloquent" opens="learn_oratory(me)">
      <line by="me" to="other">{You smell better than the others.|I've seen worse than you.}</line>
      <line>[other] waits for the compliment.</line>
    </obstacle>
  </action>

  <action name="pilfer" roles="me:character owner:character it:prop" at="owner" takes="3s" values="honesty:-1" interest="0.9" secret="true"
          when="it.holder == owner" effect="it.holder = me">
    <line>[me] stumbles against [owner] in the dark, and comes away with [it]. [owner:they] [owner:is|are] not fooled for long.</line>
    <obstacle name="one_eye_open" when="owner.watchful">
      <line>[me] reaches for [it], and finds [owner]'s hand already there.</line>
    </obstacle>
  </action>

  <!-- ===== Oneself ===== -->

  <action name="read_sermons" roles="me:character" takes="8s" interest="0.2" effect="me.eloquent = true">
    <line>[me] reads forty sermons on obedience, and sees how the trick is done.</line>
    <obstacle name="no_book" when="primer.holder != me" opens="obtain(me, primer)" known-to="character"/>
    <obstacle name="too_dark" when="candle.holder != me" opens="obtain(me, candle)">
      <line>[me] holds the book to her nose. It might be the right way up.</line>
    </obstacle>
  </action>

  <action name="take_lesson" roles="me:character tutor:character" at="tutor" takes="8s" interest="0.2" effect="me.eloquent = true">
    <line by="tutor" to="me">Say everything three times, and on the third, lower your voice.</line>
    <obstacle name="no_pupils" when="candle.holder != tutor and candle.holder != me" opens="obtain(me, candle)">
      <line by="tutor" to="me">Half of it is in the eyebrows. I cannot teach without a candle.</line>
    </obstacle>
  </action>

  <action name="eat_biscuit" roles="me:character" takes="4s" interest="0.4" effect="me.fed = true; biscuit.place = none">
    <line>[me] eats [biscuit], and its inhabitants.</line>
    <obstacle name="no_biscuit" when="biscuit.holder != me" opens="obtain(me, biscuit)" known-to="character"/>
  </action>

  <action name="catch_rat" roles="me:character" takes="6s" values="peace:-0.2" interest="0.4" effect="me.fed = true">
    <line>[me] dines. Nobody asks.</line>
    <obstacle name="rat_too_quick" when="not me.watchful" interest="0.2">
      <line>[me] dives at a rat, which has had more to eat than he has, and strolls off.</line>
    </obstacle>
  </action>
</scenario>
