<?xml version="1.0" encoding="UTF-8"?>
<!-- What each thing lets a shopper do with it. Each involves only the shopper, "me", and the thing, "it". -->
<scenario format="1">
  <affordance name="fill_basket" by="shopper" of="stall" when="not me.laden" effect="me.laden = true">
    <line>[me] fills a basket at [it].</line>
  </affordance>

  <affordance name="toss_coin" by="shopper" of="fountain">
    <line>[me] drops a penny in [it], and {shuts both eyes|looks round to see who saw}.</line>
  </affordance>

  <affordance name="tip" by="shopper" of="trader">
    <line by="me" to="it">Do you know anything slower?</line>
    <line by="it" to="me">I know this one slower.</line>
  </affordance>

  <affordance name="ask_the_way" by="shopper" of="shopper">
    <line by="me" to="it">Which way is the bus station?</line>
    <line by="it" to="me">{They moved it.|I was going to ask you.}</line>
  </affordance>

  <affordance name="jostle" by="shopper" of="shopper" when="it.laden"
              effect="it.laden = false; wronged(it, me) = true">
    <line>[me] steps back without looking, and [it]'s fruit goes everywhere.</line>
  </affordance>

  <affordance name="scold" by="shopper" of="shopper" when="wronged(me, it)" effect="it.ashamed = true">
    <line by="me" to="it">{I queued for those.|That was a week's jam.}</line>
    <line by="it" to="me" manner="scarlet">Stay there. Please. Just there.</line>
  </affordance>

  <affordance name="make_good" by="shopper" of="shopper" when="me.laden and me.ashamed and wronged(it, me)"
              effect="me.laden = false; me.ashamed = false; it.laden = true; wronged(it, me) = false; fond(it, me) = true">
    <line>[me] holds out the new basket, and [it] is slow to let go of the hand that came with it.</line>
  </affordance>

  <affordance name="whirl" by="shopper" of="shopper" when="fond(me, it)" takes="8s" effect="fond(it, me) = true">
    <line>[me] and [it] dance, badly, and round the shopping.</line>
  </affordance>
</scenario>
