"""Searches as students write them. `best_first` and `plain` are each many, by their options."""

import bisect
import heapq
import queue
import random
from collections import deque
from functools import cache
from itertools import count

PRIORITIES = {
    "bfs": lambda moves, g, h: moves,
    "dfs": lambda moves, g, h: -moves,
    "dijkstra": lambda moves, g, h: g,
    "astar": lambda moves, g, h: g + h,
    "greedy": lambda moves, g, h: h,
    "moves + h": lambda moves, g, h: moves + h,
    "weighted": lambda moves, g, h: g + 2 * h,
    "highest": lambda moves, g, h: -g,
}


def best_first(problem, kind, tie=1, duplicates="closed", early=False):
    """`tie` is 1 for the oldest, -1 for the newest and 0 for any."""
    order, closed, best = count(), set(), {problem.start: 0}
    frontier = [(0, 0, 0, problem.start, [])]
    while frontier:
        _, _, g, state, moves = heapq.heappop(frontier)
        if problem.is_goal(state):
            return moves
        if (duplicates == "closed" and state in closed) or (duplicates == "lazy" and g > best[state]):
            continue
        closed.add(state)
        for move, child, cost in problem.successors(state):
            if early and problem.is_goal(child):
                return [*moves, move]
            refuses = {
                "first": child in best,
                "lazy": g + cost >= best.get(child, 999),
                "stale": g + cost >= best.get(child, 999),
                "as cheap": g + cost > best.get(child, 999),
                "unexpanded": child in closed,
            }
            if not refuses.get(duplicates):
                best[child] = g + cost
                priority = PRIORITIES[kind](len(moves) + 1, g + cost, problem.estimate(child))
                heapq.heappush(
                    frontier, (priority, tie * next(order) or random.random(), g + cost, child, [*moves, move])
                )
    return None


def plain(problem, kind, early=False, checks_start=True, marks_start=True, overwrites=False, shuffles=False):
    """A queue or a stack, with a map of parents."""
    if checks_start and problem.is_goal(problem.start):
        return []
    frontier, parents, expanded = deque([problem.start]), {problem.start: None} if marks_start else {}, set()
    while frontier:
        state = frontier.popleft() if kind == "bfs" else frontier.pop()
        if not early and problem.is_goal(state):
            return traced(problem, parents, state)
        expanded.add(state)
        successors = problem.successors(state)
        if shuffles:
            random.shuffle(successors)
        for _, child, _ in successors:
            if child not in parents:
                parents[child] = state
                if early and problem.is_goal(child):
                    return traced(problem, parents, child)
                frontier.append(child)
            elif overwrites and child not in expanded:
                parents[child] = state
    return False


def traced(problem, parents, state):
    """Asks for the successors again, to find the moves."""
    moves = []
    while state != problem.start:
        moves += [move for move, child, _ in problem.successors(parents[state]) if child == state]
        state = parents[state]
    return reversed(moves)


def recursive(problem, remembers="all"):
    def visit(state, seen):
        if problem.is_goal(state):
            return []
        seen.add(state)
        for index in range(len(problem.successors(state))):
            move, child, _ = problem.successors(state)[index]
            if child not in seen:
                rest = visit(child, {"all": seen, "path": set(seen), "nothing": set()}[remembers])
                if rest is not None:
                    return [move, *rest]
        return None

    return visit(problem.start, set())


def peeking(problem):
    """Depth first, asking about the top of the stack each time that it backs up."""
    stack, seen = [(problem.start, None)], {problem.start}
    while stack:
        if problem.is_goal(stack[-1][0]):
            return tuple(move for _, move in stack[1:])
        for move, child, _ in problem.successors(stack[-1][0]):
            if child not in seen:
                seen.add(child)
                stack.append((child, move))
                break
        else:
            stack.pop()
    return []


def by_layers(problem):
    print(problem.is_goal(problem.start), problem.successors(problem.start))
    successors, layer, seen = cache(problem.successors), {problem.start: []}, set()
    while layer:
        for state, moves in layer.items():
            if problem.is_goal(state) and problem.is_goal(state):
                yield from moves
                return
        seen |= set(layer)
        layer = {
            child: [*layer[state], move]
            for state in set(layer)
            for move, child, _ in successors(state)
            if child not in seen
        }


def decreasing_keys(problem, kind):
    """A sorted list, in which a cheaper way replaces the old one."""
    frontier, closed = [(0, problem.start, 0, [])], []
    while frontier:
        _, state, g, moves = frontier.pop(0)
        successors = problem.successors(state)
        if problem.is_goal(state):
            return moves
        closed.append(state)
        for move, child, cost in reversed(successors):
            if child not in closed and all(other[2] > g + cost for other in frontier if other[1] == child):
                frontier = [other for other in frontier if other[1] != child]
                priority = PRIORITIES[kind](0, g + cost, problem.estimate(child))
                bisect.insort(frontier, (priority, child, g + cost, [*moves, move]))
    return None


def replaying(problem, kind):
    """Finds each cost by walking the path from the start."""

    def cost_of(moves):
        state, total = problem.start, 0
        for wanted in moves:
            state, cost = next((child, cost) for move, child, cost in problem.successors(state) if move == wanted)
            total += cost
        return total

    frontier, closed = queue.PriorityQueue(), set()
    frontier.put((0, [], problem.start))
    while not frontier.empty():
        _, moves, state = frontier.get()
        if problem.is_goal(state):
            return moves
        if state not in closed:
            closed.add(state)
            for move, child, _ in problem.successors(state):
                path = [*moves, move]
                frontier.put((PRIORITIES[kind](0, cost_of(path), problem.estimate(child)), path, child))
    return None


def exhaustive(problem):
    """Dijkstra's search as in an algorithms course: every distance first, and then the goal."""
    ways, done = {problem.start: (0, [])}, set()
    while waiting := set(ways) - done:
        state = min(waiting, key=ways.get)
        done.add(state)
        for move, child, cost in problem.successors(state):
            way = ways[state][0] + cost, [*ways[state][1], move]
            if way[0] < ways.get(child, (999,))[0]:
                ways[child] = way
    return min((ways[state] for state in ways if problem.is_goal(state)), default=(0, None))[1]


def looking_ahead(problem, kind, caches=False, early=False):
    """Breaks ties by the number of ways on."""
    successors = cache(problem.successors) if caches else problem.successors
    frontier, closed = [(0, 0, 0, problem.start, [])], set()
    while frontier:
        _, _, g, state, moves = heapq.heappop(frontier)
        if problem.is_goal(state):
            return moves
        if state not in closed:
            closed.add(state)
            for move, child, cost in successors(state):
                if early and problem.is_goal(child):
                    return [*moves, move]
                priority = PRIORITIES[kind](len(moves) + 1, g + cost, problem.estimate(child))
                heapq.heappush(frontier, (priority, len(successors(child)), g + cost, child, [*moves, move]))
    return None


def deepening(problem):
    def visit(state, depth):
        if problem.is_goal(state):
            return []
        for move, child, _ in problem.successors(state) if depth else ():
            if (rest := visit(child, depth - 1)) is not None:
                return [move, *rest]
        return None

    return next((moves for depth in range(10) if (moves := visit(problem.start, depth)) is not None), None)
