<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE scenario [
  <!ENTITY unguarded "not some(w in guard: w.place == d.post and not (w.dazed or w.trapped or w.distracted))">
  <!ENTITY alert "not (g.dazed or g.trapped)">
]>
<scenario format="1">
  <!-- Doors and keys. -->
  <event name="escape_cell" roles="a:northerner d:door k:key g:guard" cost="3"
         when="d.lock == k and a.place == d.cell and d.closed and d.locked
               and k.holder == g and g.place == d.post and &alert;"
         effect="g.trapped = true">
    <line by="a" manner="groaning">Guard! It's my {stomach|heart|leg}!</line>
    <do action="unlock(g, d)"/> <do action="open(g, d)"/>
    <do action="go(g, d.cell)"/>
    <line by="g" to="a">What is it this time?</line>
    <do action="knock_out(a, g)"/>
    <do action="pick_pocket(a, g, k)"/>
    <do action="go(a, d.post)"/>
    <do action="lock_up(a, d)"/>
  </event>

  <event name="steal_key" roles="a:prisoner g:guard k:key" cost="2"
         when="k.holder == g and g.dazed and reaches(a, g)">
    <do action="pick_pocket(a, g, k)"/>
  </event>

  <!-- Its condition and effect are those of "give". -->
  <event name="exchange_key" roles="a:prisoner k:key b:prisoner" cost="2">
    <do action="give(a, k, b)"/>
  </event>

  <event name="fetch_key" roles="a:prisoner k:key" cost="2">
    <do action="take(a, k)"/>
  </event>

  <event name="unlock_door" roles="d:door k:key a:prisoner"
         when="d.lock == k and d.closed and d.locked and k.holder == a and &unguarded; and reaches(a, d)">
    <do action="unlock(a, d)"/>
  </event>

  <!-- The gate is no use while a warder is loose. Saying so lets the director prove at once that a cut wire leaves no way out. -->
  <event name="open_door" roles="d:door a:prisoner"
         when="d.has_handle and d.closed and not d.locked and (d != gate or every(g in warder: g.trapped))
               and &unguarded; and reaches(a, d)">
    <do action="open(a, d)"/>
  </event>

  <!-- Buttons. -->
  <event name="press_button" roles="u:button a:prisoner"
         when="u.twin == none and not u.dead and some(d in door: controls(u, d) and d.closed and &unguarded;)
               and reaches(a, u)"
         effect="for every d in door: if controls(u, d) then (d.closed = false; d.locked = false)">
    <do action="press(a, u)"/>
  </event>

  <event name="press_together" roles="u:button v:button d:door a:prisoner b:prisoner"
         when="u.twin == v and controls(u, d) and not u.dead and not v.dead and d.closed and &unguarded;
               and reaches(a, u) and reaches(b, v)"
         effect="d.closed = false">
    <parallel><walk who="a" to="u"/><walk who="b" to="v"/></parallel>
    <line by="a" to="b" for="1s">On three.</line>
    <parallel><do action="press(a, u)"/><do action="press(b, v)"/></parallel>
    <line for="1s">[d] grinds open.</line>
  </event>

  <!-- Guards. -->
  <event name="distract_guard" roles="a:northerner b:northerner c:northerner" cost="3"
         when="sentry.place == passage and not (sentry.dazed or sentry.trapped)
               and reaches(a, sentry) and reaches(b, hamper) and reaches(c, pillar)">
    <parallel><do action="hide(b, hamper)"/><do action="hide(c, pillar)"/></parallel>
    <do action="go(a, passage)"/>
    <line by="a" to="sentry">The washroom's flooding. I thought you'd want to know.</line>
    <parallel><do action="go(a, washroom)"/><do action="go(sentry, washroom)"/></parallel>
    <line by="sentry">Which tap? I can't see any water.</line>
    <do action="go(a, north_block)"/>
  </event>

  <event name="catch_eye" roles="g:guard a:prisoner" cost="8" when="g.chatty and not g.distracted and reaches(a, g)"
         effect="g.distracted = true">
    <walk who="a" to="g"/>
    <line by="a" to="g">Is it true that you breed pigeons?</line>
  </event>

  <event name="keep_talking" roles="g:guard a:prisoner" planned="false" when="g.distracted">
    <line by="g" to="a" for="5s">Forty birds. Now, your Belgian is all shoulder and no patience.</line>
    <line by="a" to="g" for="3s">You don't say. And the others?</line>
  </event>

  <event name="slip_away" roles="a:prisoner g:guard" planned="false" when="g.distracted and reaches(a, booth)"
         effect="g.distracted = false">
    <line by="a" to="g">Hold that thought.</line>
    <do action="go(a, booth)"/>
  </event>

  <event name="file_out" roles="a:prisoner" planned="false"><do action="go(a, gallery)"/></event>

  <event name="distract_and_escape" roles="a:northerner b:northerner c:northerner" cost="4" compound="true">
    <do event="catch_eye(watchman, a)"/>
    <do event="keep_talking(watchman, a)"/>
    <do event="press_together(left_switch, right_switch, booth_door, b, c)"/>
    <do event="slip_away(a, watchman)"/>
    <do event="press_button(shutter_button, a)"/>
    <do event="file_out(a)"/> <do event="file_out(b)"/> <do event="file_out(c)"/>
  </event>

  <!-- The alarm and the cage. -->
  <event name="ring" roles="a:prisoner" planned="false" effect="bell.ringing = true">
    <do action="press(a, green_button)"/>
    <line for="1s">Out in the yard, the alarm bell starts up.</line>
  </event>

  <event name="spring" roles="a:prisoner" planned="false" effect="floor_cage.sprung = true">
    <do action="press(a, red_button)"/>
    <line for="1s">Below, bars shoot up out of the floor.</line>
  </event>

  <event name="sound_alarm" roles="a:prisoner" cost="20"
         when="not green_button.dead and not bell.ringing and reaches(a, green_button) and some(g in crew)">
    <group name="crew" of="g:warder" when="&alert; and reaches(g, bell)"/>
    <do event="ring(a)"/>
    <do action="run_to(crew, bell)"/>
  </event>

  <event name="silence_alarm" roles="a:prisoner" when="not green_button.dead and bell.ringing and reaches(a, green_button)"
         effect="bell.ringing = false">
    <do action="press(a, green_button)"/>
    <line for="1s">The bell stops.</line>
  </event>

  <!-- Those on the gate's side cross the cage to get at someone in the lobby. -->
  <event name="trap_guards" roles="a:prisoner b:prisoner" cost="3"
         when="not red_button.dead and not floor_cage.sprung and not bell.ringing and some(g in crew)
               and reaches(a, doormat) and reaches(b, red_button)"
         effect="for every g in crew: g.trapped = true">
    <group name="crew" of="g:warder" when="&alert; and (g.place == gatehouse or g.place == yard)"/>
    <parallel><walk who="a" to="doormat"/><walk who="b" to="red_button"/></parallel>
    <line by="a" manner="shouting">{Evening, all!|Has anyone lost a prisoner?}</line>
    <do action="run_to(crew, floor_cage)"/>
    <do event="spring(b)"/>
  </event>

  <!-- Those in the lobby cross it to get to the bell. -->
  <event name="trap_guards_alarm" roles="a:prisoner b:prisoner" cost="5"
         when="not red_button.dead and not green_button.dead and not floor_cage.sprung and not bell.ringing
               and some(g in crew) and reaches(a, green_button) and reaches(b, red_button)"
         effect="for every g in crew: g.trapped = true">
    <group name="crew" of="g:warder" when="&alert; and g.place == lobby"/>
    <parallel><walk who="b" to="red_button"/><walk who="a" to="green_button"/></parallel>
    <do event="ring(a)"/>
    <do action="run_to(crew, floor_cage)"/>
    <do event="spring(b)"/>
  </event>

  <event name="leave" roles="a:prisoner"
         when="a.place != outside and every(g in warder: g.trapped) and reaches(a, outside)">
    <do action="go(a, outside)"/>
  </event>

  <event name="celebrate" roles="a:prisoner b:prisoner" when="a.place == outside and b.place == outside">
    <line by="a" to="b">Which way is the sea?</line>
    <line by="b" to="a">Any way, if you walk far enough.</line>
  </event>
</scenario>
