//! A ray-cast vehicle whose pedals and wheel answer late.

use std::collections::VecDeque;

use ca2rve_simulation::AgentId;
use ca2rve_simulation::host::{Actuation, BodyState, Chassis, Pose};
use rapier3d::control::{DynamicRayCastVehicleController, WheelTuning};
use rapier3d::prelude::*;

const MASS: f32 = 1400.0;
const WHEELBASE: f32 = 2.9;
/// What full throttle and the full brake give, and what the air and the tyres take at 1 m/s and always, in m/s².
const ENGINE: f32 = 3.6;
const BRAKES: f32 = 8.5;
const DRAG: (f32, f32) = (0.0004, 0.12);
/// The fastest that the wheels turn, in radians a second.
const STEERING_RATE: f32 = 1.5;
/// The height of the body's centre above the ground.
const RIDE: f32 = 0.75;

pub struct Car {
    pub body: RigidBodyHandle,
    wheels: DynamicRayCastVehicleController,
    /// What the driver has done, and the actuators have not yet.
    on_the_way: VecDeque<Actuation>,
    steering: f32,
}

impl Car {
    /// What its driver is told: the defaults, which are only roughly right, and nothing of the lag.
    pub fn chassis() -> Chassis {
        let mut chassis = Chassis::default();
        chassis.reports_contact = true;
        chassis
    }

    pub fn new(pose: &Pose, lag_frames: usize, world: &mut PhysicsWorld) -> Self {
        let ([x, y, z], [length, width]) = (pose.position.map(|it| it as f32), pose.size.map(|it| it as f32));
        let body = RigidBodyBuilder::dynamic()
            .translation(Vector::new(x, y, z + RIDE))
            .rotation(Vector::Z * pose.yaw as f32)
            .linvel(Vector::new(pose.yaw.cos() as f32, pose.yaw.sin() as f32, 0.0) * pose.speed as f32)
            .user_data(pose.id.number().into())
            .can_sleep(false);
        let (body, _) =
            world.insert(body, ColliderBuilder::cuboid(length / 2.0, width / 2.0, 0.4).mass(MASS));
        let mut wheels = DynamicRayCastVehicleController::new(body);
        (wheels.index_up_axis, wheels.index_forward_axis) = (2, 0);
        let tuning = WheelTuning {
            suspension_stiffness: 30.0,
            suspension_compression: 3.0,
            suspension_damping: 3.5,
            friction_slip: 0.9,
            max_suspension_force: 20_000.0,
            ..WheelTuning::default()
        };
        for [along, aside] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
            let mount = Vector::new(along * WHEELBASE / 2.0, aside * (width / 2.0 - 0.1), -0.2);
            wheels.add_wheel(mount, -Vector::Z, -Vector::Y, 0.3, 0.33, &tuning);
        }
        Self { body, wheels, on_the_way: vec![Actuation::default(); lag_frames].into(), steering: 0.0 }
    }

    pub fn state(&self, id: AgentId, world: &PhysicsWorld) -> BodyState {
        let body = &world.bodies[self.body];
        let (ground, forward) = (body.translation() - Vector::Z * RIDE, *body.rotation() * Vector::X);
        let [position, velocity] = [ground, body.linvel()].map(|it| it.to_array().map(f64::from));
        BodyState::new(id, position, forward.y.atan2(forward.x).into(), velocity)
    }

    pub fn drive(&mut self, actuation: Actuation, world: &mut PhysicsWorld) {
        self.on_the_way.push_back(actuation);
        let (due, dt) = (self.on_the_way.pop_front().unwrap_or(actuation), world.integration_parameters.dt);
        self.steering += (due.steering as f32 - self.steering).clamp(-STEERING_RATE * dt, STEERING_RATE * dt);
        let resistance = DRAG.0 * self.wheels.current_vehicle_speed.powi(2) + DRAG.1;
        let pull = ENGINE * due.throttle as f32 - resistance;
        for (number, wheel) in self.wheels.wheels_mut().iter_mut().enumerate() {
            wheel.steering = if number < 2 { self.steering } else { 0.0 };
            wheel.engine_force = MASS / 4.0 * pull.max(0.0) * f32::from(due.gear);
            wheel.brake = MASS / 4.0 * (BRAKES * due.brake as f32 - pull.min(0.0)) * dt;
        }
        let PhysicsWorld { broad_phase, narrow_phase, bodies, colliders, .. } = world;
        let ground = QueryFilter::only_fixed();
        self.wheels.update_vehicle(
            dt,
            broad_phase.as_query_pipeline_mut(narrow_phase.query_dispatcher(), bodies, colliders, ground),
        );
    }
}
