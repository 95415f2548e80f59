import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from ca2rve.gym import DrivingEnv

NAME = "ca2rve/Driving-v0"


def drive(env, policy, seed=0):
    (observation, _), total = env.reset(seed=seed), 0
    while True:
        observation, reward, terminated, truncated, info = env.step(policy(observation))
        total += reward
        if terminated or truncated:
            return total, info


def follow_route(observation, speed=5):
    """Pure pursuit of the point 6 m ahead, which is 9 m from the rear axle."""
    forward, left = observation["route"][1] + [3, 0]
    wheel = np.arctan(2 * 3 * left / (forward**2 + left**2)) / 0.6
    return np.clip([(speed - observation["own"][0]) / 2, wheel, 0], -1, 1)


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_checks():
    check_env(gymnasium.make(NAME).unwrapped)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_copies_step_together_and_begin_anew(mode):
    envs = gymnasium.make_vec(NAME, 2, vectorization_mode=mode, input="grid:3:200", vehicles=10)
    observations, _ = envs.reset(seed=3)
    alone = DrivingEnv("grid:3:200", vehicles=10).reset(seed=4)[0]
    assert np.array_equal(observations["neighbours"][1], alone["neighbours"])
    endings = 0
    for _ in range(100):
        observations, _, terminated, _, _ = envs.step(np.tile([1, -0.5, 0], (2, 1)))
        assert observations in envs.observation_space
        endings += terminated.sum()
    envs.close()
    assert endings > 4


def test_keeping_to_the_route_earns_and_leaving_the_road_costs():
    env = DrivingEnv("grid:3:100", vehicles=0, seconds=60)
    total, info = drive(env, follow_route)
    assert info["ending"] == "" and 280 < info["metres"] < 305
    assert total == pytest.approx(info["metres"] / 10 - info["violations"])
    total, info = drive(env, lambda _: [1, -0.5, 0])
    assert info["ending"] == "off_road" and total < -8


def test_a_blind_racer_collides_and_a_start_is_safe():
    env = DrivingEnv("crossroads", vehicles=50, seconds=60)
    assert drive(env, lambda it: follow_route(it, 20))[1]["ending"] == "collision"
    env = DrivingEnv(vehicles=150, seconds=8)
    for seed in range(10):
        assert drive(env, lambda _: [-1, 0, 0], seed)[1]["ending"] == ""


def test_it_sees_only_what_a_driver_could():
    env = DrivingEnv("grid:2:2000", vehicles=0, fog=60)
    env.reset(seed=1)
    town = env.simulation
    (me,) = town.poses()

    def at(forward):
        return (me["x"] + forward * np.cos(me["heading"]), me["y"] + forward * np.sin(me["heading"]), 0)

    def seen(gaze):
        rows = env.step([0, 0, gaze])[0]["neighbours"]
        # Places are from the front axle, which is 1.6 m ahead of the centre.
        return [round(float(forward) + 1.6) for present, forward, *_ in rows if present]

    for forward in (40, 90, -20):
        town.add_player(str(forward), "car", at(forward), me["heading"])
    assert seen(0) == [40] and seen(1) == [-20, 40]
    town.add_prop(at(20), (1, 6, 3), me["heading"])
    assert seen(0) == []
    before = town.state_hash
    with pytest.raises(ValueError, match="three numbers"):
        env.step([np.nan, 0, 0])
    assert town.state_hash == before
