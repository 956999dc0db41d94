"""The textbook search algorithms, each written once, for any problem.

state       a place in the search; any hashable value
price       what one move costs
cost        g: the total price of the moves from the start to a state
estimate    h: a guess at the cost from a state to the goal
node        a state, with the moves that reached it
frontier    the nodes that wait to be expanded
expand      to list a node's successors

Read `problem` and `frontier` first, then `breadth_first`, `best_first`, `depth_first` and `bidirectional`.
Those hold only the algorithms. `watching` adds budgets, counts and steps, `verdicts` says what a result proves,
and `recording/` keeps the steps for the Lab. `searches` is what a puzzle offers, and `checking` and `comparison`
judge the results.
"""
