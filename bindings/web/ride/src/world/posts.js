// Traffic signs and traffic lights.

import { CircleGeometry, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial, PlaneGeometry } from "three";
import { Shapes } from "../shapes.js";
import { fill, painted } from "../textures.js";

/** @import { Post } from "ca2rve" */
/** @import { BufferGeometry } from "three" */

const STEEL = "#8d939a";
const RED = "#d1232a";
/** From the top down. */
const LAMPS = { r: "#ff3020", y: "#ffbe0a", g: "#20f07a" };

/** Turns a flat shape to face the traffic, which comes along x. */
const facing = (/** @type {BufferGeometry} */ flat) => flat.rotateX(Math.PI / 2).rotateZ(-Math.PI / 2);

/**
 * A regular polygon round the middle, with a corner at `turn` of a full circle.
 * @param {CanvasRenderingContext2D} pen
 * @param {{ corners: number, turn: number }} form
 * @param {[string, number][]} layers each a colour and a radius
 */
function polygons(pen, { corners, turn }, ...layers) {
  for (const [colour, radius] of layers) {
    pen.beginPath();
    for (let corner = 0; corner < corners; corner++) {
      const angle = 2 * Math.PI * (turn + corner / corners);
      pen.lineTo(50 + radius * Math.cos(angle), 50 + radius * Math.sin(angle));
    }
    pen.fillStyle = colour;
    pen.fill();
  }
}

/** @type {(pen: CanvasRenderingContext2D, text: string, colour: string, size: number) => void} */
function write(pen, text, colour, size) {
  Object.assign(pen, {
    fillStyle: colour,
    font: `bold ${size}px sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  pen.fillText(text, 50, 52, 66);
}

/** @type {Map<string, MeshLambertMaterial>} */
const faces = new Map();

/** @param {Exclude<Post, { shows: "lights" }>} post */
function faceOf(post) {
  const name = post.shows === "limit" ? (post.speed * 3.6).toFixed(0) : post.shows;
  const paint = (/** @type {CanvasRenderingContext2D} */ pen) => {
    if (post.shows === "give_way")
      return polygons(pen, { corners: 3, turn: 1 / 4 }, ["white", 50], [RED, 46], ["white", 29]);
    if (post.shows === "priority")
      return polygons(pen, { corners: 4, turn: 0 }, ["#333", 46], ["white", 44], ["#f5c400", 28]);
    if (post.shows === "stop") polygons(pen, { corners: 8, turn: 1 / 16 }, ["white", 46], [RED, 42]);
    else polygons(pen, { corners: 48, turn: 0 }, [RED, 42], ["white", 32]);
    write(
      pen,
      post.shows === "stop" ? "STOP" : name,
      post.shows === "stop" ? "white" : "black",
      post.shows === "stop" ? 27 : 34,
    );
  };
  const face = faces.get(name) ?? new MeshLambertMaterial({ map: painted(paint), alphaTest: 0.5 });
  faces.set(name, face);
  return face;
}

/** The shapes of a face, in grey. */
const backs = new Map();

/** @param {MeshLambertMaterial} face */
function backOf(face) {
  if (!backs.has(face))
    backs.set(
      face,
      new MeshLambertMaterial({ map: face.map, alphaTest: 0.5, color: "black", emissive: "#7d838a" }),
    );
  return backs.get(face);
}

/** The lit part of a lamp: an arrow to the right, ahead or to the left, or all of it. */
const LENSES = new Map(
  [-1, 0, 1, null].map((arrow) => {
    const map = painted((pen) => {
      fill(pen, arrow === null ? "white" : "#222", 0, 0, 100, 100);
      pen.translate(50, 50);
      pen.rotate((-(arrow ?? 0) * Math.PI) / 2);
      pen.fillStyle = "white";
      pen.fill(new Path2D("M0 -46 40 2H14V42H-14V2H-40Z"));
    }, 64);
    return [arrow, Object.values(LAMPS).map((color) => new MeshBasicMaterial({ map, color }))];
  }),
);

/**
 * The post, and for each of its signal heads what lights it by the letter of an aspect.
 * @param {Post} post
 */
export function postOf(post) {
  const [model, frame] = [new Group(), new Shapes().rod(STEEL, [0, 0, 0], [0, 0, 2.9], 0.04)];
  /** @type {((aspect: string) => void)[]} */
  const heads = [];
  if (post.shows === "lights") {
    post.heads.forEach((arrow, index) => {
      const y = 0.36 * (index - (post.heads.length - 1) / 2);
      frame
        .box("#20242a", [-0.12, y, 2.85], [0.2, 0.32, 0.96])
        .box("#f0f0f0", [-0.03, y, 2.85], [0.02, 0.42, 1.08]);
      const lamps = (LENSES.get(arrow) ?? []).map((lens, lamp) => {
        const z = 3.15 - 0.3 * lamp;
        frame
          .add("#3a3f46", facing(new CircleGeometry(0.12, 14)).translate(-0.225, y, z))
          .box("#20242a", [-0.3, y, z + 0.135], [0.18, 0.26, 0.015]);
        return new Mesh(facing(new CircleGeometry(0.125, 14)).translate(-0.235, y, z), lens);
      });
      model.add(...lamps);
      heads.push((aspect) =>
        Object.keys(LAMPS).forEach((letter, lamp) => (lamps[lamp].visible = letter === aspect)),
      );
    });
  } else {
    const [face, plate] = [faceOf(post), () => facing(new PlaneGeometry(1, 1))];
    model.add(
      new Mesh(plate().translate(-0.05, 0, 2.6), face),
      new Mesh(plate().rotateZ(Math.PI).translate(-0.045, 0, 2.6), backOf(face)),
    );
  }
  model.add(frame.mesh()).position.set(...post.at, 0);
  model.rotation.z = post.heading;
  return { model, heads };
}
