<scenario format="1">
  <action name="go" roles="me:character place:place" at="place"><phrase>go to [place]</phrase></action>

  <action name="take" roles="me:character it:prop" at="it" takes="0s"
          when="it.holder == none" effect="it.holder = me">
    <line>[me] takes [it].</line>
  </action>

  <action name="drop" roles="me:character it:prop" takes="0s"
          when="it.holder == me" effect="it.holder = none">
    <line>[me] puts down [it].</line>
  </action>

  <action name="give" roles="me:character it:prop to:character" at="to" takes="0s"
          when="it.holder == me" effect="it.holder = to">
    <phrase>give [it] to [to]</phrase>
    <line>[me] gives [it] to [to].</line>
  </action>
</scenario>
