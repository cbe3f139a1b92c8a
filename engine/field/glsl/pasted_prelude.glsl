// Lets the drawing code that comes along with a pasted field compile in a compute shader.
// The field's function never calls it.
#define main isomarch_pasted_main
#define discard
#define dFdx(value) (0.0 * (value))
#define dFdy(value) (0.0 * (value))
#define fwidth(value) (0.0 * (value))
#define gl_FragCoord vec4(0.0)
#define gl_FragColor isomarch_pasted_colour
vec4 isomarch_pasted_colour;

#ifdef VULKAN
// OpenGL ignores precisions, and leaves these names free.
#define lowp highp
#define mediump highp
#define sampler isomarch_pasted_sampler
#define samplerShadow isomarch_pasted_sampler_shadow
#define texture1D isomarch_pasted_texture_1d
#define texture2D isomarch_pasted_texture_2d
#define texture3D isomarch_pasted_texture_3d
#define textureCube isomarch_pasted_texture_cube
#endif
