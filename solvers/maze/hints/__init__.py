"""What H says in a maze: the facts that are found about a position, and the sentences made from them."""
