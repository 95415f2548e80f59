import numpy as np
import pytest

import ca2rve

RING = {
    "name": "ring",
    "closed": True,
    "points": np.array([[-90, 0, 0], [0, 70, 7], [90, 0, 0], [0, -70, -7]]),
}


def test_numpy_moves_the_cars_and_casts_their_rays():
    town = ca2rve.Simulation(splines=[RING], vehicles=4, step=0.05)
    poses = town.poses()
    ids, yaw, speed = poses["id"], poses["heading"].copy(), poses["speed"].copy()
    place = np.column_stack([poses["x"], poses["y"], poses["z"]])
    for car in ids:
        town.attach_chassis(car, grip=6)
    town.use_ray_casts()
    for _ in range(600):
        velocity = np.column_stack([np.cos(yaw), np.sin(yaw), np.sin(yaw) / 10]) * speed[:, None]
        town.report_bodies(ids, place, yaw, velocity)
        rays = town.sight_rays(100)
        town.answer_rays(np.hypot(*rays.mean(axis=1)[:, :2].T) < 50)
        drivers = town.step().actuations()
        place += 0.05 * velocity
        yaw += 0.05 * speed * np.tan(drivers["steering"]) / 2.8
        speed = np.maximum(0, speed + 0.05 * (4 * drivers["throttle"] - 8 * drivers["brake"]))
        assert (drivers["deviation"] < 0.5).all() and (drivers["gear"] == 1).all()
    assert town.summary()["collisions"] == 0 and speed.mean() > 5

    before = town.state_hash
    with pytest.raises(ValueError, match="vehicle 0"):
        town.report_bodies(ids, place + 1000, yaw, velocity)
    with pytest.raises(ValueError, match="shapes"):
        town.report_bodies(ids, place[:, :2], yaw, velocity)
    assert town.state_hash == before
    town.report_contact(ids[0])
    town.detach_chassis(ids[0])
    assert len(town.actuations()) == 3 and town.animations()["activity"][0] == "crashed"


def test_animations_go_with_the_poses():
    town = ca2rve.Simulation(splines=[RING], vehicles=4).run(5)
    town.set_indicator(town.add_player("me", "car", (0, 0, 0), np.pi / 2), "right")
    poses, animations = town.poses(), town.animations()
    assert (animations["id"] == poses["id"]).all() and poses["indicator"][-1] == -1
    assert 0.01 < np.abs(animations["pitch"]).max() < 0.11 and not animations["has_siren"].any()
    assert animations["qz"][-1] == pytest.approx(np.sqrt(0.5))


def test_a_faulty_spline_is_named():
    with pytest.raises(ValueError, match='road "stub"'):
        ca2rve.Simulation(splines=[RING, {"name": "stub", "points": [[0, 0, 0]]}])


def test_a_guard_is_hit_and_tells_an_ally():
    guard, ally, sniper = ca2rve.Individual(), ca2rve.Individual(), ca2rve.Thing(5, (24, 0, 0))
    guard.be_hit(sniper)
    ally.be_told(*guard.percepts())
    assert [it.percepts()[0].sense for it in (guard, ally)] == ["touch", "told"]
    assert guard.exposure(sniper) == pytest.approx(0.76) and guard.exposure(sniper, 1, lambda *_: True) == 0
