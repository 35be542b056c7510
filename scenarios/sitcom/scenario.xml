<?xml version="1.0" encoding="UTF-8"?>
<!--
  Wilf wants to ask Ines to dinner. Ines wants to be the voice of the city's lifts, and her audition
  tape is due tonight. Neither plan waits for the other: the plot is what happens where they cross.
  Her plan ends at the front door, so it is also his deadline, and every episode has an ending.
-->
<scenario format="1" title="Doors Closing" length="15m">
  <include file="world.xml"/>
  <include file="actions.xml"/>
  <include file="plans.xml"/>
  <include file="reactions.xml"/>
  <include file="events.xml"/>
  <include file="gossip.xml"/>
  <include file="small_voice.yarn"/>
  <include file="tests.xml"/>

  <ending name="date" label="Going up" on="ask_out(wilf, ines)">
    <line>{They go to the noodle bar on the corner. The other four happen to have booked the next table.|They get as far as the lift, which sticks between floors for three hours. Both describe the evening as a success.|Wilf has planned for every answer but this one, and has not booked anywhere. They have chips on the stairs.}</line>
  </ending>

  <ending name="she_asks" label="After you" on="speak_first(ines, wilf)">
    <line>{Wilf delivers his speech anyway, over pudding. She gives him notes.|For the rest of his life, Wilf will tell this as the story of how he asked her out.|Wilf follows her down four flights before anyone mentions that he is in his slippers.}</line>
  </ending>

  <ending name="jealous" label="Wrong floor" on="failed explain(wilf, ines)" when="sees(wilf, ines)">
    <line>{Ines is extremely happy for him, at volume, until about March.|Ines sends the happy couple a card. It takes the flat a week to work out who the happy couple are.|Wilf dines alone, the most notorious heartbreaker on the fourth floor.}</line>
  </ending>

  <!-- Two elements with one name are one ending. The first that fits supplies the epilogue. -->
  <ending name="doghouse" label="Basement" on="failed apologise(wilf, ines)" when="sees(wilf, ines) and wilf.snooped">
    <line>{That night's diary entry is four pages long, and begins "Dear Wilf, since you're here".|Ines buys a diary with a lock. Wilf is not told where she keeps it, or spoken to.}</line>
  </ending>
  <ending name="doghouse" label="Basement" on="failed apologise(wilf, ines)" when="sees(wilf, ines)">
    <line>Wilf does the washing-up for a month, and never finds out what for.</line>
  </ending>

  <ending name="wrong_date" label="Maximum two persons" on="failed let_down(wilf, ?admirer)" when="sees(wilf, admirer)">
    <line>Wilf takes [admirer] to dinner. {It is, annoyingly, the best evening he has had in years.|He means to clear things up over the soup. They have since been to Bruges.|He pays. They are going again on Thursday.}</line>
  </ending>

  <ending name="on_tape" label="This is a passenger announcement" on="leave(ines)"
          when="recorder.confessed and recorder.holder == ines and not ines.in_on_it">
    <line>Nobody has listened to the start of the tape. By spring, four hundred lifts are asking Ines to dinner in Wilf's voice.</line>
    <line>{She says yes at the town hall, between the second floor and the third.|So far, eleven thousand people have said yes.|Wilf takes the stairs.}</line>
  </ending>

  <ending name="too_late" label="Doors closing" on="leave(ines)" when="wilf.has_asked">
    <line>Ines gets the job. Wilf, who had been saving himself for a second attempt, {hears her every morning at the library, telling him to stand clear|makes it the following week, in a lift. She says "Level three"}.</line>
  </ending>
  <ending name="too_late" label="Doors closing" on="leave(ines)">
    <line>{Ines gets the job. Wilf rides the library lift most lunchtimes, and feels that they are getting on well.|Ines gets the job. Wilf finally gets the whole question out in a multi-storey car park. She says "Level three".|The front door clicks shut. Tomorrow, Wilf decides. It is what he decided yesterday.}</line>
  </ending>
</scenario>
