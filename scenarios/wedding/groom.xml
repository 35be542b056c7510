<?xml version="1.0" encoding="UTF-8"?>
<!-- The groom has two words to learn. Then he hears about the arbour. -->
<scenario format="1">
  <property name="doubts" of="principal"/>
  <property name="fled" of="principal"/>
  <property name="insulted" of="principal"/>
  <property name="resolve" of="principal" type="row flight brooding"/>

  <action name="rehearse" roles="me:character mother:character" at="mother" takes="9s">
    <line by="me" to="mother">{>Hear my lines, Mother. I only want to get through today without a scene. "I do."|"I will." There. "I will." I could do it in my sleep. "I wool."|"I William."}</line>
    <line by="mother" to="me">{>It's "I will", Edmund.|Again, dear. Later, when I'm stronger.|When the time comes, just nod.}</line>
    <missing><line>[me] says his two words to a hatstand.</line></missing>
  </action>
  <plan name="learn_the_words" roles="me:principal">
    <repeat times="3">
      <any><do action="rehearse(me, honoria)" when="not me.doubts" hours="11:00..12:20" cost="1"/><wait for="1s" cost="2"/></any>
      <wait for="100s..130s"/>
    </repeat>
  </plan>

  <!-- The usher's advice settles it. Without any, Edmund goes by his own nerve. -->
  <action name="have_it_out" roles="me:principal" effect="edmund.resolve = row"/>
  <action name="run_for_it" roles="me:principal" effect="edmund.resolve = flight"/>
  <action name="not_posy" roles="me:principal" effect="edmund.doubts = false; edmund.resolve = brooding"/>
  <action name="no_idea" roles="me:principal"
          effect="edmund.resolve = if edmund.nerve over 0.6 then row else if edmund.nerve under 0.35 then flight else brooding"/>

  <event name="ask_advice" planned="false" seen="true" trigger="edmund.doubts and edmund.resolve == none" hours="11:00..12:25">
    <interrupted><line by="edmund">{Wynn? I hadn't finished.|Do keep still, I'm confiding in you.}</line></interrupted>
    <line by="edmund" to="wynn" for="5s">{>Wynn, you're an usher. You know where people ought to go. She loves another. What do I do?|What do I do?}</line>
    <choice who="wynn" timeout="15s" default="no_idea">
      <option name="have_it_out" label="Tell him to have it out with her"><line by="wynn" to="edmund">Go and ask her.</line></option>
      <option name="run_for_it" label="Tell him to run"><line by="wynn" to="edmund">There's a laundry van at a quarter past twelve.</line></option>
      <option name="not_posy" label="Tell him who was under the veil" when="knows(wynn, finished(don(tilly))) or knows(wynn, finished(kiss(tilly, _)))">
        <line by="wynn" to="edmund">That was Tilly, in Posy's veil.</line>
        <line by="edmund" to="wynn">I never doubted her for a moment.</line>
      </option>
      <option name="no_idea" label="Shrug">
        <line>Wynn offers him an order of service.</line>
        <line by="edmund" when="edmund.resolve == row">You're right. I shall have it out with her.</line>
        <line by="edmund" when="edmund.resolve == flight">You're right. I must get away where nobody will look. When does the laundry go?</line>
        <line by="edmund" when="edmund.resolve == brooding">You're right. I shall say nothing, and let it fester.</line>
      </option>
    </choice>
  </event>

  <action name="accuse" roles="me:principal her:principal" at="her" takes="12s" loudness="shout" interruptible="false"
          effect="her.insulted = true">
    <line by="me" to="her">I know all about the arbour, [her]!</line>
    <line by="her" to="me" when="her == posy">I have been in the chapel all morning, up to my elbows in lilies. Who says so?</line>
    <line by="me" to="her" when="her == posy">Aunt Hester. Indirectly.</line>
    <line by="her" to="me" when="her == posy">And you believed it. I shall be thinking about that, Edmund. All the way up the aisle.</line>
    <line when="her != posy">The veil says nothing. It seems to be the wrong height.</line>
  </action>
  <action name="stow_away" roles="me:principal" at="linen" takes="3s" loudness="whisper" effect="me.fled = true">
    <line>[me] pulls a tablecloth over his head, and waits to be laundry.</line>
    <missing><line by="me">Even the laundry has left me.</line></missing>
  </action>
  <action name="brood" roles="me:character" at="yard" takes="4s"><line>[me] stands by the dustbins, festering.</line></action>

  <plan name="face_the_worst" roles="me:principal">
    <any>
      <do action="accuse(me, posy)" when="me.resolve == row" cost="1"/>
      <all when="me.resolve == flight" cost="1"><do action="stow_away(me)"/><wait until="not me.fled"/></all>
      <do action="brood(me)" cost="2"/>
    </any>
  </plan>

  <!-- ===== The laundry ===== -->

  <action name="shoulder" roles="me:character" at="hamper" takes="4s" when="hamper.holder == none" effect="hamper.holder = me">
    <line>[me] heaves up the laundry hamper.</line>
    <line by="me" when="some(c in principal: c.place == linen)">Eleven stone of napkins. How the rich live.</line>
    <fails><line by="me">If you want it that much, you wash it.</line></fails>
    <missing><line by="me">No hamper, no laundry. Suits me.</line></missing>
  </action>
  <action name="load" roles="me:character" at="yard" takes="2s" when="hamper.holder == me" effect="hamper.holder = none">
    <line>[me] dumps it in the van, and stops for a cigarette.</line>
  </action>
  <action name="drive_off" roles="me:character" at="yard" takes="3s" when="hamper.place == yard" interruptible="false">
    <line when="edmund.place == linen">[me] starts the van, and rattles off down the drive.</line>
    <line when="edmund.place != linen">[me] tries the van, which will not start.</line>
  </action>
  <plan name="do_the_laundry" roles="me:character">
    <do action="go(me, yard)"/>
    <wait until="clock at least 12:10"/>
    <any>
      <all cost="1">
        <do action="shoulder(me)"/> <do action="load(me)"/>
        <wait for="70s..260s"/>
        <do action="drive_off(me)"/>
      </all>
      <wait for="1s" cost="2"/>
    </any>
  </plan>
</scenario>
