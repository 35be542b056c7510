<moves format="1">
  <player at="1s" does="ring(player)"/>
  <player at="20s" does="leave(player)"/>
</moves>
