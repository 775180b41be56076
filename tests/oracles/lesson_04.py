import math


def a_against_b(dog):
    return {
        "MSE says": "A is better" if dog > 0.001 else "nearly a tie",
        "A's MSE": (1 - dog) ** 2 / 1000,
        "B's MSE": 0.001024,
    }


def one_mistake(prediction, n):
    return {"the dog's loss": (1 - prediction) ** 2, "mean loss": (1 - prediction) ** 2 / n}


def find_the_tie(n):
    scores = {"A's mean loss": 1 / n, "B's mean loss": 1 / n, "lower loss": "a tie"}
    return {**scores, "your answer": math.sqrt(1 / n)}


def your_two_models(n):
    """The lesson's solution: A is off by 0.9 on one animal and by 0.1 on the rest."""
    loss = (0.81 + 0.01 * (n - 1)) / n
    scores = {"A's mean loss": loss, "B's mean loss": loss, "lower loss": "a tie"}
    return {**scores, "A's mistakes": 1, "B's mistakes": 0}
