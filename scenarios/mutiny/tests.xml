<scenario format="1"></scenario>
