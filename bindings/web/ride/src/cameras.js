// Where the picture is taken from. The axes are the map's: x east, y north, z up.

import { MathUtils, Vector3 } from "three";

/** @import { PerspectiveCamera } from "three" */
/** @import { Body } from "./recording.js" */

/**
 * Keeps a wide view on a narrow screen.
 * @param {PerspectiveCamera} camera
 * @param {number} upright the least angle of view from bottom to top, in degrees
 * @param {number} across and from left to right
 */
function widen(camera, upright, across) {
  const needed = 2 * Math.atan(Math.tan(MathUtils.degToRad(across / 2)) / camera.aspect);
  camera.fov = MathUtils.clamp(MathUtils.radToDeg(needed), upright, 96);
  camera.updateProjectionMatrix();
}

/**
 * Through the eyes of somebody whose head turns with their gaze.
 * @param {PerspectiveCamera} camera
 * @param {Body} body
 * @param {Vector3} eye from the middle of the footprint: ahead, to the left, and up
 * @param {number} across
 */
export function lookFrom(camera, body, eye, across) {
  const up = new Vector3(0, 0, 1);
  // A head that turns also moves to that side.
  const offset = eye.clone().add(new Vector3(0, 0.12 * Math.sin(body.gaze), 0));
  camera.position.set(body.x, body.y, 0).add(offset.applyAxisAngle(up, body.yaw));
  const dip = body.isLookingAway ? 0.6 : 0.1;
  camera.rotation.set(Math.PI / 2 - dip, 0, body.yaw + body.gaze - Math.PI / 2, "ZXY");
  camera.rotateZ(-0.3 * body.roll * Math.cos(body.gaze));
  widen(camera, 64, across);
}

/**
 * Down on the rider and whoever else matters, with the rider's way pointing up.
 * @param {PerspectiveCamera} camera
 * @param {Body} rider
 * @param {Body} other
 */
export function lookDown(camera, rider, other) {
  const middle = new Vector3((rider.x + other.x) / 2, (rider.y + other.y) / 2, 0);
  const height = 19 + 1.15 * Math.hypot(rider.x - other.x, rider.y - other.y);
  camera.position
    .set(-0.35 * Math.cos(rider.yaw), -0.35 * Math.sin(rider.yaw), 1)
    .multiplyScalar(height)
    .add(middle);
  camera.up.set(0, 0, 1);
  camera.lookAt(middle);
  widen(camera, 48, 48);
}
