<!-- The predicates that the engine gives a meaning to, in every scenario that has talk. -->
<scenario format="1">
  <predicate name="wants" of="goal" open="true" interest="0.8">
    <phrase>[doer] [doer:wants|want] to [what:infinitive]</phrase>
  </predicate>
  <predicate name="needs" of="goal" interest="0.5">
    <phrase>[doer] will have to [what:infinitive]</phrase>
  </predicate>
  <predicate name="reached" of="goal" past="true" interest="0.3">
    <phrase>[doer] [doer:has|have] managed to [what:infinitive]</phrase>
  </predicate>
  <predicate name="can" of="task">
    <phrase>[doer] could [what:infinitive]</phrase>
  </predicate>
  <predicate name="intends" of="task" open="true" interest="0.4">
    <phrase>[doer] [doer:is|are|am] going to [what:infinitive]</phrase>
  </predicate>
  <predicate name="finished" of="task" past="true" interest="1">
    <phrase>[what:past]</phrase>
  </predicate>
  <predicate name="secret" of="aim" past="true"/>

  <!-- What stands in for a form that the writer has not given. -->
  <phrase id="any.task" form="past">[doer] saw fit to [what:infinitive]</phrase>
  <phrase id="any.fact" form="question">is it true that [what]</phrase>
  <phrase id="any.statement" form="news">[what]</phrase>
  <phrase id="any.obstacle" form="news">[doer] can't [what:infinitive]: [what]</phrase>
</scenario>
