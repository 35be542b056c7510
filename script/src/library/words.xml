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

  <phrase id="prose.and" note="between the last two of a list">and</phrase>
  <phrase id="prose.possessive" note="# is a name">#'s</phrase>
  <phrase id="prose.more" note="ends a list of names that is cut short">[#] more</phrase>
  <phrase id="prose.to" note="a direction to the actor: [who] is spoken to">to [who]</phrase>
  <phrase id="prose.meanwhile" note="ends the heading of a scene">meanwhile</phrase>
  <phrase id="prose.here" note="[who] is one name or several, and # is how many">[who] [#: one=is|other=are] here.</phrase>
  <phrase id="prose.arrives" note="[who] is one name or several">[who] [#: one=arrives|other=arrive].</phrase>
  <phrase id="prose.enters" note="[who] is one name or several, and [what] a place">[who] [#: one=comes|other=come] in from [what].</phrase>
  <phrase id="prose.leaves" note="[who] is one name or several">[who] [#: one=leaves|other=leave].</phrase>
  <phrase id="prose.leaves_for" note="[who] is one name or several, and [what] a place">[who] [#: one=leaves|other=leave] for [what].</phrase>
  <phrase id="prose.climbs_in" note="[who] is one name or several, and [what] a place">[who] [#: one=climbs|other=climb] into [what].</phrase>
  <phrase id="prose.climbs_out" note="[who] is one name or several, and [what] a place">[who] [#: one=climbs|other=climb] out of [what].</phrase>
  <phrase id="prose.crosses" note="[who] is one name or several">[who] [#: one=passes|other=pass] through.</phrase>
  <phrase id="prose.looking" note="[what] is a thing, a person or a place">[who] goes looking for [what].</phrase>
  <phrase id="prose.missing" note="[what] is a thing, a person or a place">[who] looks for [what], in vain.</phrase>
  <phrase id="prose.blocked" note="[what] is a thing, a person or a place">[who] can find no way to [what].</phrase>
  <phrase id="prose.fails" note="[what] is an act or a goal, as it follows to">[who] tries to [what], and fails.</phrase>
  <phrase id="prose.hesitates">[who] is about to speak, and thinks better of it.</phrase>
  <phrase id="prose.interrupted">[who] breaks off.</phrase>
  <phrase id="prose.mood_rises" note="[what] is a mood">[who] is [what].</phrase>
  <phrase id="prose.mood_falls" note="[what] is a mood">[who] is no longer [what].</phrase>
  <phrase id="prose.value_nobody" note="what a line says of a person, if there is none">nobody</phrase>
  <phrase id="prose.value_nowhere" note="what a line says of a place, if there is none">nowhere</phrase>
  <phrase id="prose.value_nothing" note="what a line says of anything else, if there is none">nothing</phrase>
  <phrase id="prose.value_before_noon" note="a time of day: [what] is the minutes, and the hour is [who] of 12, or [other] of 24">[~who]:[~what] am</phrase>
  <phrase id="prose.value_after_noon" note="a time of day: [what] is the minutes, and the hour is [who] of 12, or [other] of 24">[~who]:[~what] pm</phrase>
  <phrase id="prose.stuck">[who] has nothing left to try, for now.</phrase>
  <phrase id="prose.gives_up">[who] gives up.</phrase>
  <phrase id="prose.mistakes" note="[what] is the real thing, and [other] what it seems">[who] takes [what] for [other].</phrase>
  <phrase id="prose.mishears" note="[what] is the name that was said, and [other] the one heard">[who] hears "[other]" for "[what]".</phrase>
  <phrase id="prose.lapsed" note="[what] is an act or a goal, as it follows to">It is too late for [who] to [what].</phrase>
  <phrase id="prose.day" note="before the time, in a heading">day [#]</phrase>
  <phrase id="prose.cut">CUT TO:</phrase>
  <phrase id="prose.achieved" note="[what] is an act or a goal, as it follows to">[who] has managed to [what].</phrase>
  <phrase id="prose.time_out" note="in place of an ending; [what] is a time">Time runs out at [what]</phrase>
  <phrase id="prose.fade_out">FADE OUT.</phrase>
  <phrase id="prose.the_end">THE END</phrase>
  <phrase id="prose.talk_to" note="a group of choices in a menu">Talk to [who]</phrase>
  <phrase id="prose.answer" note="a group of choices in a menu">Answer</phrase>
  <phrase id="prose.do" note="a group of choices in a menu">Do</phrase>
  <phrase id="prose.think" note="a group of choices in a menu">Think</phrase>
  <phrase id="prose.fails_unnamed" note="for an act that has no words in this language">[who] tries, and fails.</phrase>
  <phrase id="prose.seed" note="under the title; [who] is the number that picks the episode">seed [who]</phrase>
  <phrase id="prose.interior" note="opens the heading of a scene indoors">INT.</phrase>
  <phrase id="prose.exterior" note="opens the heading of a scene outdoors">EXT.</phrase>
  <phrase id="prose.voice_over" note="after the name of a speaker who is elsewhere">V.O.</phrase>
  <phrase id="prose.continued" note="after the name of a speaker who goes on">CONT'D</phrase>
  <phrase id="prose.no_plan" note="a note in the screenplay; [other] is the reason, in English">the director has no plan: [~other]</phrase>
  <phrase id="prose.pool_taken_up" note="a note in the screenplay; [what] is the name of a goal of the pool, with its cast">the director takes up [what]</phrase>
  <phrase id="prose.pool_reached" note="a note in the screenplay; [what] is the name of a goal of the pool, with its cast">the director has brought about [what]</phrase>
  <phrase id="prose.pool_dropped" note="a note in the screenplay; [what] is the name of a goal of the pool, and [other] the reason, in English">the director drops [what]: [~other]</phrase>

  <phrase id="prose.why_missing" note="[what] is a thing or a person">[~what] could not be found</phrase>
  <phrase id="prose.why_blocked" note="[what] is a place, a thing or a person">there is no open way to [what]</phrase>
  <phrase id="prose.why_inert" note="[what] is a person who is dead or unconscious">[~what] is in no state to do anything</phrase>
  <phrase id="prose.why_unmet" note="[other] is a condition as the scenario writes it, which may be left out; [who] tried to [what]">it could not start without "[other]"</phrase>
  <phrase id="prose.why_unsuccessful" note="[other] is a condition as the scenario writes it, which may be left out; [who] tried to [what]">it could not succeed without "[other]"</phrase>
  <phrase id="prose.why_behavior">its behavior failed</phrase>
  <phrase id="prose.why_timed_out">the wait ran out</phrase>
  <phrase id="prose.why_engine">the engine could not perform it</phrase>
  <phrase id="prose.why_engine_said" note="[other] is the game's own reason">the engine could not perform it: [other]</phrase>
  <phrase id="prose.why_unthought">the player's character knows of no way, or has no reason, to do that</phrase>
  <phrase id="prose.why_unanswered">the engine never said how a cue ended</phrase>
  <phrase id="prose.why_refused" note="in place of a message in English, which [other] gives">that cannot be done</phrase>
  <phrase id="prose.why_nothing_left">there is nothing left to try</phrase>
  <phrase id="prose.why_failed" note="[what] is a step of a plan, and [other] the reason">[~what] failed: [other]</phrase>
  <phrase id="prose.why_needs" note="[what] is a step of a plan, and [other] a condition">[~what] needs "[other]"</phrase>
  <phrase id="prose.why_uncast" note="[what] is a step of a plan">[~what] has nobody and nothing to fill its roles</phrase>
  <phrase id="prose.why_unreachable" note="[what] is a step of a plan">[~what] needs an open way there</phrase>
  <phrase id="prose.why_too_deep" note="[what] is a step of a plan, and [other] a number">[~what] finds no way within [other] recursive calls</phrase>

  <phrase id="prose.play_what_now">What now?</phrase>
  <phrase id="prose.play_what_now_of_many" note="the list of choices is too long to show whole">What now? (Ask about someone or something for more.)</phrase>
  <phrase id="prose.play_your_answer">Your answer?</phrase>
  <phrase id="prose.play_unavailable" note="[what] is an answer that is shown and cannot be given">[~what] (unavailable)</phrase>
  <phrase id="prose.play_not_available" note="[what] is an answer">“[~what]” cannot be chosen now</phrase>
  <phrase id="prose.play_wait" note="the choice of doing nothing">Wait</phrase>
  <phrase id="prose.play_heading" note="[what] is a group of choices">[~what] ([#] choices)</phrase>
  <phrase id="prose.play_about" note="[what] is a name or a phrase from the story">About “[~what]”</phrase>
  <phrase id="prose.play_time_passes">Time passes.</phrase>
  <phrase id="prose.play_undone">Undone.</phrase>
  <phrase id="prose.play_no_undo">there is nothing to undo</phrase>
  <phrase id="prose.play_over">the story is over</phrase>
  <phrase id="prose.play_too_late">the story is over; undo a turn to save it</phrase>
  <phrase id="prose.play_saved" note="[what] is a file">Saved to [~what].</phrase>
  <phrase id="prose.play_loaded" note="[what] is a file">Loaded [~what].</phrase>
  <phrase id="prose.play_not_saved" note="in place of a message in English, which [other] gives">it could not be saved</phrase>
  <phrase id="prose.play_not_loaded" note="in place of a message in English, which [other] gives">it could not be loaded</phrase>
  <phrase id="prose.play_no_time" note="in place of a message in English, which [other] gives">that is not a length of time</phrase>
  <phrase id="prose.play_sorry" note="[what] is what went wrong">Sorry: [what]</phrase>
  <phrase id="prose.play_error" note="[what] is what went wrong">error: [what]</phrase>
  <phrase id="prose.play_no_past">Nothing in the past has a choice to offer.</phrase>
  <phrase id="prose.play_none_found">No choice has those words.</phrase>
  <phrase id="prose.play_find" note="[what] is being typed">Find: [~what]</phrase>
  <phrase id="prose.play_save_to" note="[what] is a file">Save to: [~what]</phrase>
  <phrase id="prose.play_load" note="[what] is a file">Load: [~what]</phrase>
  <phrase id="prose.play_unsaved">There are turns that are not saved.</phrase>
  <phrase id="prose.play_greeting" note="commands are not translated">Type /help for help.</phrase>
  <phrase id="prose.play_after" note="commands are not translated">You can /undo, /load or /quit.</phrase>
  <phrase id="prose.play_no_mention" note="[what] was typed">nothing like "[~what]" has come up</phrase>
  <phrase id="prose.play_no_command" note="[what] was typed">there is no command "[~what]"; /help lists them</phrase>
  <phrase id="prose.play_no_number" note="[what] is a number">there is no choice [what]</phrase>
  <phrase id="prose.play_no_words" note="[what] was typed">no choice here has "[~what]" in it</phrase>
  <phrase id="prose.play_help_choose">Type a number to choose it, or some words to list the choices that have them.</phrase>
  <phrase id="prose.play_help_act">An act such as take(player, key) is done at once, and an empty line lists the choices again.</phrase>
  <phrase id="prose.play_help_about" note="what /about gives">the choices about the latest name or phrase in the story that has those words</phrase>
  <phrase id="prose.play_help_back" note="what /back gives">the list before, or in place of your answers, all that you can do</phrase>
  <phrase id="prose.play_help_wait" note="what /wait does">let the story go on, as in /wait 30s</phrase>
  <phrase id="prose.play_help_history" note="what /history gives">all that has happened</phrase>
  <phrase id="prose.play_help_undo" note="what /undo does">take a turn back</phrase>
  <phrase id="prose.play_words" note="what follows /about">WORDS</phrase>
  <phrase id="prose.play_time" note="what follows /wait">TIME</phrase>
  <phrase id="prose.play_file" note="what follows /save and /load">FILE</phrase>

  <phrase id="prose.key_confirm">Enter go ahead</phrase>
  <phrase id="prose.key_clear">^U clear</phrase>
  <phrase id="prose.key_cancel">Esc cancel</phrase>
  <phrase id="prose.key_quit_anyway">^Q quit anyway</phrase>
  <phrase id="prose.key_stay">any other key stays</phrase>
  <phrase id="prose.key_move">Arrows move among names and phrases</phrase>
  <phrase id="prose.key_choices">Enter its choices</phrase>
  <phrase id="prose.key_back">Esc back</phrase>
  <phrase id="prose.key_read_back">PgUp read back</phrase>
  <phrase id="prose.key_find">Type to find</phrase>
  <phrase id="prose.key_past">Tab the past</phrase>
  <phrase id="prose.key_undo">^Z undo</phrase>
  <phrase id="prose.key_save">^S save</phrase>
  <phrase id="prose.key_load">^O load</phrase>
  <phrase id="prose.key_quit">^Q quit</phrase>
</scenario>
