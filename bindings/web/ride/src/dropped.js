// A map or a scenario of the user's own.

const LARGEST = 256 << 20;

const isRoutes = (/** @type {string} */ name) => /\.(rou|trips|add|poly)\.xml(\.gz)?$/i.test(name);

/**
 * The input among `given` is a scenario, or else a SUMO configuration, or else a map with its routes.
 * @param {File[]} given
 * @returns {Promise<Outing>}
 */
export async function outingOf(given) {
  const huge = given.find((file) => file.size > LARGEST);
  if (huge) throw new Error(`${huge.name} is over the limit of ${LARGEST >> 20} MiB`);
  const read = given.map(async (file) => /** @type {const} */ ([file.name, await file.arrayBuffer()]));
  const files = Object.fromEntries(await Promise.all(read));
  const names = Object.keys(files);
  const named = (/** @type {RegExp} */ ending) => names.filter((name) => ending.test(name));
  // A scenario may come with other TOML files, and it is the one that names them.
  const tomls = named(/\.toml$/i);
  const isNamed = (/** @type {string} */ name) =>
    tomls.some((it) => it !== name && new TextDecoder().decode(files[it]).includes(`"${name}"`));
  const whole = tomls.find((name) => !isNamed(name)) ?? tomls.at(0) ?? named(/\.sumocfg$/i).at(0);
  const input = whole ?? named(/\.(net\.xml|xodr|roads)(\.gz)?$/i).at(0) ?? names[0];
  const routes = whole ? [] : names.filter((name) => name !== input && isRoutes(name));
  // Types and stops come before the routes that use them.
  routes.sort((a, b) => Number(/\.add\./i.test(b)) - Number(/\.add\./i.test(a)));
  return { title: input, options: { input, routes }, files };
}
