<!-- The engine's own words, which every scenario has and any can reword or translate. -->
<scenario format="1">
  <phrase id="pronoun.I" form="they">I</phrase>
  <phrase id="pronoun.I" form="them">me</phrase>
  <phrase id="pronoun.I" form="their">my</phrase>
  <phrase id="pronoun.I" form="theirs">mine</phrase>
  <phrase id="pronoun.I" form="themself">myself</phrase>
  <phrase id="pronoun.you" form="they">you</phrase>
  <phrase id="pronoun.you" form="them">you</phrase>
  <phrase id="pronoun.you" form="their">your</phrase>
  <phrase id="pronoun.you" form="theirs">yours</phrase>
  <phrase id="pronoun.you" form="themself">yourself</phrase>

  <phrase id="prose.and">and</phrase>
  <phrase id="prose.possessive">#'s</phrase>
  <phrase id="prose.more">[#] more</phrase>
  <phrase id="prose.to">to [who]</phrase>
  <phrase id="prose.meanwhile">meanwhile</phrase>
  <phrase id="prose.here">[who] [#: one=is|other=are] here.</phrase>
  <phrase id="prose.arrives">[who] [#: one=arrives|other=arrive].</phrase>
  <phrase id="prose.enters">[who] [#: one=comes|other=come] in from [what].</phrase>
  <phrase id="prose.leaves">[who] [#: one=leaves|other=leave].</phrase>
  <phrase id="prose.leaves_for">[who] [#: one=leaves|other=leave] for [what].</phrase>
  <phrase id="prose.climbs_in">[who] [#: one=climbs|other=climb] into [what].</phrase>
  <phrase id="prose.climbs_out">[who] [#: one=climbs|other=climb] out of [what].</phrase>
  <phrase id="prose.crosses">[who] [#: one=passes|other=pass] through.</phrase>
  <phrase id="prose.looking">[who] goes looking for [what].</phrase>
  <phrase id="prose.missing">[who] looks for [what], in vain.</phrase>
  <phrase id="prose.blocked">[who] can find no way to [what].</phrase>
  <phrase id="prose.fails">[who] tries to [what], and fails.</phrase>
  <phrase id="prose.hesitates">[who] is about to speak, and thinks better of it.</phrase>
  <phrase id="prose.interrupted">[who] breaks off.</phrase>
  <phrase id="prose.mood_rises">[who] is [what].</phrase>
  <phrase id="prose.mood_falls">[who] is no longer [what].</phrase>
  <phrase id="prose.stuck">[who] has nothing left to try, for now.</phrase>
  <phrase id="prose.gives_up">[who] gives up.</phrase>
  <phrase id="prose.mistakes">[who] takes [what] for [other].</phrase>
  <phrase id="prose.mishears">[who] hears "[other]" for "[what]".</phrase>
  <phrase id="prose.lapsed">It is too late for [who] to [what].</phrase>
  <phrase id="prose.day">day [#]</phrase>
  <phrase id="prose.cut">CUT TO:</phrase>
  <phrase id="prose.achieved">[who] has managed to [what].</phrase>
  <phrase id="prose.time_out">Time runs out at [what]</phrase>
  <phrase id="prose.fade_out">FADE OUT.</phrase>
  <phrase id="prose.the_end">THE END</phrase>
  <phrase id="prose.talk_to">Talk to [who]</phrase>
  <phrase id="prose.answer">Answer</phrase>
  <phrase id="prose.do">Do</phrase>
  <phrase id="prose.think">Think</phrase>
</scenario>
