<scenario format="1" title="The Porter" length="1m">
  <include file="lodge.xml"/>
  <strings file="words.csv"/> <strings file="fr.csv" language="fr"/> <lengths file="lengths.csv"/>

  <behavior name="ringing" roles="me:character" file="ringing.xml"/>
  <action name="ring" roles="me:character" behavior="ringing(me)"/>
  <action name="answer" roles="me:character caller:character" at="caller"><line id="who" by="me">?</line></action>
  <action name="leave" roles="me:character" takes="1s"/>
  <reaction for="porter" on="ring(?caller)" do="answer(me, caller)"/>
  <ending name="rung" on="leave(_)"/>

  <test name="The porter answers the bell" seeds="1..3">
    <player at="1s" does="ring(player)"/> <player at="20s" does="leave(player)"/>
    <expect ending="rung"/>
  </test>
</scenario>
