// What both stages know of the records that rigid-mesh.ts writes.
uniform highp sampler2D u_mesh;
const float BOX = 0.0, CAPSULE = 1.0, PIECE = 2.0, FRINGE = 3.0;

vec4 meshTexel(int index) {
  return texelFetch(u_mesh, ivec2(index & (1 << MESH_SHIFT) - 1, index >> MESH_SHIFT), 0);
}

mat2 turnTo(vec2 axis) {
  return mat2(axis, -axis.y, axis.x);
}

// Toward the light, on screen.
const vec2 LIGHT = vec2(-0.6, -0.8);
