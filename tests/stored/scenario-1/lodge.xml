<scenario format="1">
  <place name="lodge" size="8 4"/>
  <character name="porter" in="lodge" at="3 0"/> <character name="visitor" in="lodge" at="-3 0"/>
  <player is="visitor" may="ring leave"/>
</scenario>
