<!-- Episodes that can be told in any story, whatever its actions are called. -->
<scenario format="1">
  <!-- With no steps: the engine says when this has happened. -->
  <pattern name="misread" roles="who:character whom:character"/>

  <!-- Before the other can explain, they are rebuffed for it. Or it is acted on. -->
  <pattern name="misunderstanding" roles="who:character whom:character" within="10m"
           story="misread(who, whom); unless _(whom, who); failed _(whom, who)"/>
  <pattern name="misunderstanding" within="10m"
           story="misread(who, whom); unless _(whom, who); _(who, ?other) when some(c in character: c == other)"/>

  <!-- They have had dealings. Then one gets to something first, and the other's try at it fails. -->
  <pattern name="betrayal" roles="who:character whom:character it:prop" within="10m"
           story="_(who, whom) when who != whom; _(who, it); unless _(whom, it); failed _(whom, it)"/>
  <pattern name="betrayal" within="10m"
           story="_(whom, who) when who != whom; _(who, it); unless _(whom, it); failed _(whom, it)"/>

  <!-- One who turned the other away has to go to them. -->
  <pattern name="reversal" roles="who:character whom:character"
           story="failed _(who, whom) when who != whom and sees(whom, who); unless _(who, whom); started _(whom, who) after 5s"/>
</scenario>
