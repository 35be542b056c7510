<?xml version="1.0" encoding="UTF-8"?>
<!-- The subplot, which the director casts from whoever is to hand: somebody opens a book on Wilf's chances. -->
<scenario format="1">
  <kind name="gambler" is="housemate"/>
  <property name="bookie"/>
  <property name="haunt" type="place"/>
  <given effect="for every g in housemate: g.haunt = g.place"/>

  <event name="open_a_book" roles="me:gambler" when="now over 45s and not me.bookie" effect="me.bookie = true">
    <line>[me] rules two columns on the back of an envelope, and heads them "Will" and "Won't".</line>
  </event>

  <event name="lay_a_bet" roles="punter:gambler bookie:gambler" when="bookie.bookie and reaches(punter, bookie)">
    <walk who="punter" to="bookie"/>
    <face who="bookie" to="punter"/>
    <line by="punter" to="bookie" manner="low">{Two pounds|My shelf in the fridge|A week of bins} on "Won't".</line>
    <line by="bookie" to="punter">{Everyone's on "Won't". I can give you evens.|I admire your lack of faith.}</line>
    <do action="go(punter, punter.haunt)"/>
  </event>

  <!-- This one is not planned for. It fires if the chance comes. -->
  <event name="settle_up" roles="bookie:gambler" planned="false" trigger="bookie.bookie and wilf.has_asked">
    <line>Word reaches [bookie], who {quietly eats the envelope|begins, gloomily, to count out coins}.</line>
  </event>

  <director>
    <goal event="lay_a_bet(_, _)"/>
  </director>
</scenario>
