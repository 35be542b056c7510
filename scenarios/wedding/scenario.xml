<?xml version="1.0" encoding="UTF-8"?>
<!-- A farce for twelve, an usher and two hundred guests. You are the usher. -->
<scenario format="1" title="Any Just Impediment" length="40m">
  <include file="world.xml"/>
  <include file="veil.xml"/>
  <include file="dowry.xml"/>
  <include file="groom.xml"/>
  <include file="gossip.xml"/>
  <include file="service.xml"/>
  <include file="tests.xml"/>

  <clock starts="11:00" rate="5"/>

  <scene name="morning">
    <line>Marchbanks Hall, on the morning that Posy Marchbanks is to marry Edmund Leake. The service is at half past twelve.</line>
    <line>Two hundred guests are on the lawn. Wynn, the usher, has been told to make sure that nothing happens.</line>
  </scene>

  <scene name="evening" when="world.wed and times(vows) over 0 and since(vows) over 10s" clock="19:00"
         effect="for every c in character: c.place = if c == crake or c == noakes then none else lawn">
    <line>That evening. Lanterns, a band, and what is left of the cake.</line>
  </scene>

  <ending name="laundry" label="Sent to the cleaners" on="drive_off(noakes)" when="edmund.place == linen">
    <line>Edmund reaches Swindon at two, among the pillowcases, in flight from a kiss that was meant for the chauffeur and given by the bridesmaid.</line>
    <line>He is returned on Thursday, pressed. Posy does not sign for him.</line>
  </ending>

  <ending name="jilted" label="He won't" on="vows" when="times(i_wont(edmund)) over 0">
    <line>Edmund walks out of the chapel, a wronged man. It is eleven years before Tilly tells him who was under the veil.</line>
    <line when="dowry.holder == crake">The dowry would have been some comfort, but Mrs Crake has it.</line>
  </ending>

  <ending name="spurned" label="She won't" on="vows" when="times(refuse_him) over 0">
    <line>Posy will not marry a man who would believe Aunt Hester. She takes both tickets to Biarritz, and one of the ushers' umbrellas, and has a wonderful time.</line>
    <line when="dowry.holder == crake">At the next table is Mrs Crake, spending the dowry.</line>
  </ending>

  <ending name="postponed" label="Another day, perhaps" when="world.called_off">
    <line>The Canon has a funeral at two, and that party at least will keep still. He cycles off. Wynn is not asked to usher again.</line>
  </ending>

  <ending name="double" label="Two for the price of one" on="last_dance" when="dunstan.engaged">
    <line>The Canon, being paid by the day, marries Tilly to Dunstan between the foxtrot and the fireworks. The veil is kept under guard.</line>
    <line when="jasper.exposed">Jasper, who is best man twice over, attends in handcuffs.</line>
    <line when="dowry.holder == crake and not jasper.exposed">Mrs Crake has the dowry, so it is just as well that the cake will stretch.</line>
    <line when="sermons.holder == crake">On the night ferry, Mrs Crake opens forty sermons on the love of money.</line>
  </ending>

  <ending name="arrest" label="The best man" on="last_dance" when="jasper.exposed">
    <line>Jasper gives his speech from the back of a police car. It is thought the best thing of the day.</line>
  </ending>

  <ending name="robbed" label="For poorer" on="last_dance" when="dowry.holder == crake">
    <line>Mrs Crake is in Boulogne by midnight, and Jasper keeps his kneecaps. Posy and Edmund begin married life with nine toast racks.</line>
  </ending>

  <ending name="providence" label="Moves in a mysterious way" on="last_dance" when="sermons.holder == crake">
    <line>The dowry is safe, since Honoria cannot pass a table without tidying it. On the night ferry, Mrs Crake opens forty sermons on the love of money.</line>
  </ending>

  <ending name="usher" label="Helping with enquiries" on="last_dance" when="dowry.holder == wynn">
    <line>Posy and Edmund drive away, married and solvent. Wynn spends the night explaining to a sergeant what an usher wants with ten thousand pounds.</line>
  </ending>

  <ending name="mislaid" label="It will turn up" on="last_dance" when="dowry.holder == none and dowry.place != library">
    <line>Posy and Edmund drive away, married. The dowry is found by their grandchildren, during a game of sardines.</line>
  </ending>

  <ending name="wed" label="Without a hitch" on="last_dance">
    <line>Posy and Edmund drive away, married and solvent. The county paper says that it all went off quietly.</line>
  </ending>
</scenario>
