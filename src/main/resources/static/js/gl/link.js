const PRECISION = ["float", "int", "sampler2D", "usampler2D", "sampler2DArrayShadow"]
  .map((type) => `precision highp ${type};\n`)
  .join("");

/**
 * Makes a program of two shaders, which have no `#version` line, and leaves it in use.
 *
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertex
 * @param {string} fragment
 */
export function link(gl, vertex, fragment) {
  const program = gl.createProgram();
  const shaders = [attach(gl, program, gl.VERTEX_SHADER, vertex), attach(gl, program, gl.FRAGMENT_SHADER, fragment)];
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [...shaders.map((shader) => shader && gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
    throw new Error(`The shaders did not compile. ${logs.join(" ")}`);
  }
  gl.useProgram(program);
  return program;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 * @param {GLenum} stage
 * @param {string} source
 */
function attach(gl, program, stage, source) {
  const shader = gl.createShader(stage);
  if (shader) {
    gl.shaderSource(shader, `#version 300 es\n${PRECISION}${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  return shader;
}
