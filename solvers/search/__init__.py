"""The textbook search algorithms, each written once, for any problem.

state       a place in the search; any hashable value
cost        g: the price of the moves from the start to a state
estimate    h: a guess at the price from a state to the goal
frontier    the states that were reached and not yet expanded
node        one expansion of a state
"""
