<?xml version="1.0" encoding="UTF-8"?>
<!-- The player, who can gossip like anyone else, and meddle in the director's plots. -->
<scenario format="1">
  <character name="stranger" label="the stranger" pronouns="they" in="inn"/>
  <player is="stranger" may="go take drop lock_up let_out"/>

  <action name="lock_up" roles="me:character who:townsfolk" at="who" takes="3s" interest="1" values="peace:-0.5"
          when="who.place == me.place and not who.locked_up" effect="who.locked_up = true">
    <phrase>clap [who] in irons</phrase>
    <phrase form="past">[me] clapped [who] in irons</phrase>
    <line>[me] claps [who] in irons, on no authority at all.</line>
    <instead action="fumble(me)"/>
  </action>
  <action name="let_out" roles="me:character who:townsfolk" at="who" takes="3s" when="who.locked_up" effect="who.locked_up = false">
    <phrase>set [who] free</phrase>
    <line>[me] finds the key.</line>
  </action>
  <action name="fumble" roles="me:character" takes="2s">
    <phrase>drop the irons</phrase>
    <line>[me] drops the irons on [me:their] own foot.</line>
  </action>
</scenario>
