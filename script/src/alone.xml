<scenario format="1" length="none">
  <place name="stage"/>
  <player label="You" may=""/>
  <event name="dialogue" planned="false" trigger="times(started dialogue) == 0" dialogue="greenroom_opening"/>
  <ending name="end" label="The dialogue is over" on="dialogue"/>
</scenario>
