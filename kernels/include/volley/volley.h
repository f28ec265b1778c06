/* Volley's C ABI: the only binary interface. It is C99, and the C++ headers wrap it inline.
 *
 * Zero a struct, set its `size` to its sizeof, then set the fields you need: a zero field is the
 * default. Structs only ever grow at the end, so older callers keep working.
 *
 * A kernel returns VOLLEY_OK, or an error code after writing no output. `options` and `error` may
 * be NULL. Calls allocate nothing, keep no state and may run concurrently. */
#ifndef VOLLEY_VOLLEY_H
#define VOLLEY_VOLLEY_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define VOLLEY_VERSION_MAJOR 0
#define VOLLEY_VERSION_MINOR 1
#define VOLLEY_VERSION_PATCH 0

#if defined(VOLLEY_BUILDING_SHARED) && defined(_WIN32)
#define VOLLEY_API __declspec(dllexport)
#elif defined(VOLLEY_BUILDING_SHARED)
#define VOLLEY_API __attribute__((visibility("default")))
#else
#define VOLLEY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Constants ---- */

/* A row's status: one byte. */
enum { VOLLEY_MISS = 0, VOLLEY_HIT = 1, VOLLEY_OVERLAP = 2, VOLLEY_INVALID = 3 };

/* What a call returns. */
enum {
  VOLLEY_OK = 0,
  VOLLEY_ERROR_MISSING_INPUT = 1,
  VOLLEY_ERROR_LENGTH_MISMATCH = 2,
  VOLLEY_ERROR_BAD_OPTION = 3,
  VOLLEY_ERROR_SHARED_BYTES = 4, /* an output overlaps another output or an input */
  VOLLEY_ERROR_BAD_COLUMN = 5,
  VOLLEY_ERROR_BAD_STRUCT = 6, /* a wrong `size`, or non-zero bytes that this version lacks */
  VOLLEY_ERROR_OUT_OF_MEMORY = 7
};

enum {
  VOLLEY_ISA_AUTOMATIC = 0,
  VOLLEY_ISA_PORTABLE = 1,
  VOLLEY_ISA_SSE2 = 2,
  VOLLEY_ISA_AVX2 = 3,
  VOLLEY_ISA_AVX512 = 4,
  VOLLEY_ISA_NEON = 5
};

enum {
  VOLLEY_INTEGRATOR_EXACT = 0,
  VOLLEY_INTEGRATOR_PHYSX = 1,
  VOLLEY_INTEGRATOR_GODOT = 2,
  VOLLEY_INTEGRATOR_BOX2D_2 = 3,
  VOLLEY_INTEGRATOR_BOX2D_3 = 4,
  VOLLEY_INTEGRATOR_BULLET_PHYSICS = 5
};

enum { VOLLEY_ARC_LOW = 0, VOLLEY_ARC_HIGH = 1 };
enum { VOLLEY_MOTION_LINEAR = 0, VOLLEY_MOTION_RIGID = 1 };
enum { VOLLEY_SENSE_ANY = 0, VOLLEY_SENSE_AGAINST = 1, VOLLEY_SENSE_ALONG = 2 };

/* ---- Columns ---- */

/* A column's `kind`. An array must have its field's element type; a value is converted to it. */
enum {
  VOLLEY_UNSET = 0,
  VOLLEY_VALUE_F32 = 1,
  VOLLEY_VALUE_F64 = 2,
  VOLLEY_ARRAY_F32 = 3,
  VOLLEY_ARRAY_F64 = 4,
  VOLLEY_ARRAY_I32 = 5,
  VOLLEY_ARRAY_U32 = 6,
  VOLLEY_ARRAY_U8 = 7
};

/* As a `length`: the caller vouches that the array holds every row of the call. */
#define VOLLEY_UNKNOWN_LENGTH UINT64_MAX

/* An input: an array, or one value for all rows. Row i is at `data` + i * `stride`, with no
 * alignment demanded. */
typedef struct volley_column {
  union {
    const void* data;
    double f64;
    float f32;
  } source;
  int64_t stride; /* bytes; may be negative, or 0 to repeat one element */
  uint64_t length;
  uint32_t kind;
  uint32_t reserved; /* 0 */
} volley_column;

/* An output array. One left unset is not computed. */
typedef struct volley_output {
  union {
    void* data;
    uint64_t bits; /* keeps the layout the same with 32-bit pointers */
  } target;
  int64_t stride;
  uint64_t length;
  uint32_t kind;
  uint32_t reserved; /* 0 */
} volley_output;

/* With `z` unset, a vector is 2D: z reads as 0 and is never written. */
typedef struct volley_vector {
  volley_column x, y, z;
} volley_vector;

typedef struct volley_vector_output {
  volley_output x, y, z;
} volley_vector_output;

/* One value for all rows. */
static inline volley_column volley_value(double value) {
  volley_column column;
  memset(&column, 0, sizeof column);
  column.source.f64 = value;
  column.kind = VOLLEY_VALUE_F64;
  return column;
}

static inline volley_vector volley_vector_value(double x, double y, double z) {
  volley_vector vector;
  vector.x = volley_value(x);
  vector.y = volley_value(y);
  vector.z = volley_value(z);
  return vector;
}

/* `length` elements of a VOLLEY_ARRAY_ kind, `stride` bytes apart. */
static inline volley_column volley_array(uint32_t kind, const void* first, int64_t stride,
                                         uint64_t length) {
  volley_column column;
  memset(&column, 0, sizeof column);
  column.source.data = first;
  column.stride = stride;
  column.length = length;
  column.kind = kind;
  return column;
}

static inline volley_output volley_output_array(uint32_t kind, void* first, int64_t stride,
                                                uint64_t length) {
  volley_output output;
  memset(&output, 0, sizeof output);
  output.target.data = first;
  output.stride = stride;
  output.length = length;
  output.kind = kind;
  return output;
}

/* `length` vectors of `dimensions` (2 or 3) adjacent floats or doubles, `stride` bytes apart. */
static inline volley_vector volley_vectors(uint32_t kind, int dimensions, const void* first_x,
                                           int64_t stride, uint64_t length) {
  const size_t width = kind == VOLLEY_ARRAY_F64 ? sizeof(double) : sizeof(float);
  const char* x = (const char*)first_x;
  volley_vector vector;
  memset(&vector, 0, sizeof vector);
  vector.x = volley_array(kind, x, stride, length);
  if (dimensions >= 2) vector.y = volley_array(kind, x ? x + width : x, stride, length);
  if (dimensions >= 3) vector.z = volley_array(kind, x ? x + 2 * width : x, stride, length);
  return vector;
}

static inline volley_vector_output volley_output_vectors(uint32_t kind, int dimensions,
                                                         void* first_x, int64_t stride,
                                                         uint64_t length) {
  const volley_vector same_layout = volley_vectors(kind, dimensions, first_x, stride, length);
  volley_vector_output vector;
  memcpy(&vector, &same_layout, sizeof vector);
  return vector;
}

/* ---- Options, errors and facts about this build ---- */

typedef struct volley_options {
  uint64_t size;
  int32_t threads;    /* 0 or 1: the calling thread; -1: all. Small batches stay serial. */
  uint32_t isa;       /* VOLLEY_ISA_ */
  uint64_t first_row; /* with `has_rows` = 1, only rows first_row <= i < end_row are solved */
  uint64_t end_row;
  uint64_t has_rows;
} volley_options;

/* Set `size` before the call. The rest is written only when the call fails. */
typedef struct volley_error {
  uint64_t size;
  int32_t code;
  char field[44];    /* the field at fault, such as "speed" */
  char message[200]; /* the field and the cause, for people */
} volley_error;

VOLLEY_API const char* volley_version(void);
/* 1 if this build has `isa` and this CPU runs it, else 0. */
VOLLEY_API int32_t volley_isa_available(uint32_t isa);
/* The widest available ISA. */
VOLLEY_API uint32_t volley_best_isa(void);
/* "sse2", "avx2" and so on; NULL for an unknown ISA. */
VOLLEY_API const char* volley_isa_name(uint32_t isa);
/* How many threads `threads` = -1 may use: 1 without OpenMP or in a forked child. */
VOLLEY_API int32_t volley_max_threads(void);

/* ---- Kernels ----
 * A value in brackets is a default; an input without one is required. Every output is optional.
 * Arrays hold float for an _f32 call and double for an _f64 call, unless a comment names a type.
 * `step` and `pivot` are rounded to the call's precision. */

/* intercept: a straight shot at a moving target. */
typedef struct volley_intercept_inputs {
  uint64_t size;
  volley_vector shooter_position;
  volley_vector shooter_velocity; /* [0] */
  volley_vector target_position;
  volley_vector target_velocity; /* [0] */
  volley_column speed;           /* of the shot; infinity is a beam */
  volley_column inherit;         /* [1] share of the shooter's velocity that the shot takes */
  volley_column delay;           /* [0] before the shot leaves */
  volley_column barrel;          /* [0] how far ahead of the shooter the shot starts */
  volley_column max_time;        /* [infinity] of flight */
  volley_column target_index;    /* [none] int32_t: the target of each row, or -1 */
} volley_intercept_inputs;

typedef struct volley_intercept_outputs {
  uint64_t size;
  volley_output status;           /* uint8_t */
  volley_output time;             /* of flight */
  volley_vector_output direction; /* unit */
  volley_vector_output impact;    /* where the target is when hit */
  volley_vector_output aim_point; /* where to draw the lead reticle */
} volley_intercept_outputs;

VOLLEY_API int32_t volley_intercept_f32(size_t count, const volley_intercept_inputs* inputs,
                                        const volley_intercept_outputs* outputs,
                                        const volley_options* options, volley_error* error);
VOLLEY_API int32_t volley_intercept_f64(size_t count, const volley_intercept_inputs* inputs,
                                        const volley_intercept_outputs* outputs,
                                        const volley_options* options, volley_error* error);

/* ballistic: a lobbed or powered shot at a moving target. */
typedef struct volley_ballistic_inputs {
  uint64_t size;
  volley_vector shooter_position;
  volley_vector shooter_velocity; /* [0] */
  volley_vector target_position;
  volley_vector target_velocity; /* [0] */
  volley_column speed;           /* of the shot; infinity is a beam */
  volley_column inherit;         /* [1] share of the shooter's velocity that the shot takes */
  volley_column delay;           /* [0] before the shot leaves */
  volley_column barrel;          /* [0] how far ahead of the shooter the shot starts */
  volley_column max_time;        /* [infinity] of flight */
  volley_column target_index;    /* [none] int32_t: the target of each row, or -1 */
  volley_vector gravity;
  volley_column drag;  /* [0] linear, per second */
  uint64_t integrator; /* [exact] VOLLEY_INTEGRATOR_ */
  double step;         /* [none] the engine's fixed time step; only with a stepped integrator */
  volley_vector target_acceleration; /* [0] */
  volley_column thrust;              /* [0] acceleration along `direction` */
  volley_column arc;                 /* [low] uint8_t, VOLLEY_ARC_ */
} volley_ballistic_inputs;

typedef struct volley_ballistic_outputs {
  uint64_t size;
  volley_output status;           /* uint8_t */
  volley_output time;             /* of flight */
  volley_vector_output direction; /* unit */
  volley_vector_output velocity;  /* to give the projectile, inherited part included */
  volley_vector_output impact;    /* where the target is when hit */
  volley_vector_output aim_point; /* where to draw the lead reticle */
} volley_ballistic_outputs;

VOLLEY_API int32_t volley_ballistic_f32(size_t count, const volley_ballistic_inputs* inputs,
                                        const volley_ballistic_outputs* outputs,
                                        const volley_options* options, volley_error* error);
VOLLEY_API int32_t volley_ballistic_f64(size_t count, const volley_ballistic_inputs* inputs,
                                        const volley_ballistic_outputs* outputs,
                                        const volley_options* options, volley_error* error);

/* bat_ball: the first contact of a ball and a swung bat within one frame. */
typedef struct volley_bat_ball_inputs {
  uint64_t size;
  volley_vector knob_from;
  volley_vector knob_to;
  volley_vector tip_from;
  volley_vector tip_to;
  volley_vector ball_from;
  volley_vector ball_to;
  volley_column ball_radius;
  volley_column bat_radius;  /* at the tip */
  volley_column knob_radius; /* [bat_radius] */
  volley_column duration;    /* of the frame, above 0 */
  uint64_t motion;           /* [linear] VOLLEY_MOTION_ */
  double pivot;              /* [0] the point of a rigid bat that moves straight: knob 0, tip 1 */
} volley_bat_ball_inputs;

typedef struct volley_bat_ball_outputs {
  uint64_t size;
  volley_output status;              /* uint8_t */
  volley_output time;                /* 0 to `duration` */
  volley_vector_output point;        /* on the bat's surface */
  volley_vector_output normal;       /* unit, bat to ball */
  volley_output along;               /* knob 0, tip 1 */
  volley_output depth;               /* of an overlap, else 0 */
  volley_vector_output bat_velocity; /* at the contact */
  volley_output closing_speed;       /* negative if the ball is already leaving */
} volley_bat_ball_outputs;

VOLLEY_API int32_t volley_bat_ball_f32(size_t count, const volley_bat_ball_inputs* inputs,
                                       const volley_bat_ball_outputs* outputs,
                                       const volley_options* options, volley_error* error);
VOLLEY_API int32_t volley_bat_ball_f64(size_t count, const volley_bat_ball_inputs* inputs,
                                       const volley_bat_ball_outputs* outputs,
                                       const volley_options* options, volley_error* error);

/* flight: where a ball is at a given time. */
typedef struct volley_flight_inputs {
  uint64_t size;
  volley_vector position;
  volley_vector velocity;
  volley_vector gravity;
  volley_column drag;  /* [0] linear, per second */
  uint64_t integrator; /* [exact] VOLLEY_INTEGRATOR_ */
  double step;         /* [none] the engine's fixed time step; only with a stepped integrator */
  volley_column time;  /* negative rewinds */
} volley_flight_inputs;

typedef struct volley_flight_outputs {
  uint64_t size;
  volley_output status; /* uint8_t */
  volley_vector_output position;
  volley_vector_output velocity;
} volley_flight_outputs;

VOLLEY_API int32_t volley_flight_f32(size_t count, const volley_flight_inputs* inputs,
                                     const volley_flight_outputs* outputs,
                                     const volley_options* options, volley_error* error);
VOLLEY_API int32_t volley_flight_f64(size_t count, const volley_flight_inputs* inputs,
                                     const volley_flight_outputs* outputs,
                                     const volley_options* options, volley_error* error);

/* crossing: when and where a ball passes a plane. */
typedef struct volley_crossing_inputs {
  uint64_t size;
  volley_vector position;
  volley_vector velocity;
  volley_vector gravity;
  volley_column drag;  /* [0] linear, per second */
  uint64_t integrator; /* [exact] VOLLEY_INTEGRATOR_ */
  double step;         /* [none] the engine's fixed time step; only with a stepped integrator */
  volley_vector plane_point;
  volley_vector plane_normal; /* any non-zero length */
  volley_column radius;       /* [0] */
  volley_column max_time;     /* [infinity] */
  uint64_t sense;             /* [any] VOLLEY_SENSE_ */
} volley_crossing_inputs;

typedef struct volley_crossing_outputs {
  uint64_t size;
  volley_output status; /* uint8_t */
  volley_output time;
  volley_vector_output position; /* of the centre */
  volley_vector_output velocity;
} volley_crossing_outputs;

VOLLEY_API int32_t volley_crossing_f32(size_t count, const volley_crossing_inputs* inputs,
                                       const volley_crossing_outputs* outputs,
                                       const volley_options* options, volley_error* error);
VOLLEY_API int32_t volley_crossing_f64(size_t count, const volley_crossing_inputs* inputs,
                                       const volley_crossing_outputs* outputs,
                                       const volley_options* options, volley_error* error);

/* approach: whether a ball is coming at an observer, seen from above. */
typedef struct volley_approach_inputs {
  uint64_t size;
  volley_vector position;
  volley_vector velocity;
  volley_vector observer;
  volley_vector up; /* any non-zero length */
  volley_column min_alignment;
} volley_approach_inputs;

typedef struct volley_approach_outputs {
  uint64_t size;
  volley_output alignment; /* a cosine; 1 is straight at the observer */
  volley_output status;    /* uint8_t: a hit if `alignment` > `min_alignment` */
} volley_approach_outputs;

VOLLEY_API int32_t volley_approach_f32(size_t count, const volley_approach_inputs* inputs,
                                       const volley_approach_outputs* outputs,
                                       const volley_options* options, volley_error* error);
VOLLEY_API int32_t volley_approach_f64(size_t count, const volley_approach_inputs* inputs,
                                       const volley_approach_outputs* outputs,
                                       const volley_options* options, volley_error* error);

/* select_target: each shooter's soonest intercept among a set of targets. */
typedef struct volley_target_set_inputs {
  uint64_t size;
  volley_vector target_position;
  volley_vector target_velocity; /* [0] */
  volley_column target_layers;   /* [all bits] uint32_t */
} volley_target_set_inputs;

typedef struct volley_target_set volley_target_set;

/* A set to be built, or NULL if memory is short. */
VOLLEY_API volley_target_set* volley_target_set_create(void);
/* Accepts NULL. */
VOLLEY_API void volley_target_set_destroy(volley_target_set* set);
/* Replaces the set's targets with a copy of these, reusing its memory where it can. A failed build
 * leaves the set as it was. Nothing else may use the set during a build; any number of queries of
 * the same precision may share it afterwards. A row range is refused. */
VOLLEY_API int32_t volley_target_set_build_f32(size_t count, volley_target_set* set,
                                               const volley_target_set_inputs* inputs,
                                               const volley_options* options, volley_error* error);
VOLLEY_API int32_t volley_target_set_build_f64(size_t count, volley_target_set* set,
                                               const volley_target_set_inputs* inputs,
                                               const volley_options* options, volley_error* error);

typedef struct volley_select_target_inputs {
  uint64_t size;
  volley_vector shooter_position;
  volley_vector shooter_velocity; /* [0] */
  volley_column speed;            /* of the shot; infinity is a beam */
  volley_column inherit;          /* [1] share of the shooter's velocity that the shot takes */
  volley_column delay;            /* [0] before the shot leaves */
  volley_column barrel;           /* [0] how far ahead of the shooter the shot starts */
  volley_column max_time;         /* [infinity] of flight */
  volley_column target_mask; /* [all bits] uint32_t: a target counts if its layers share a bit */
  volley_column min_range;   /* [0] */
  volley_column max_range;   /* [infinity] */
  volley_column exclude;     /* [-1] int32_t: one target to skip, such as the shooter itself */
} volley_select_target_inputs;

typedef struct volley_select_target_outputs {
  uint64_t size;
  volley_output target;           /* int32_t: its index, or -1 */
  volley_output status;           /* uint8_t */
  volley_output time;             /* of flight */
  volley_vector_output direction; /* unit */
  volley_vector_output impact;    /* where the target is when hit */
  volley_vector_output aim_point; /* where to draw the lead reticle */
} volley_select_target_outputs;

VOLLEY_API int32_t volley_select_target_f32(size_t count, const volley_target_set* set,
                                            const volley_select_target_inputs* inputs,
                                            const volley_select_target_outputs* outputs,
                                            const volley_options* options, volley_error* error);
VOLLEY_API int32_t volley_select_target_f64(size_t count, const volley_target_set* set,
                                            const volley_select_target_inputs* inputs,
                                            const volley_select_target_outputs* outputs,
                                            const volley_options* options, volley_error* error);

/* roots: the real roots of c4 x^4 + c3 x^3 + c2 x^2 + c1 x + c0 in a closed interval. */
typedef struct volley_roots_inputs {
  uint64_t size;
  volley_column c4;    /* [0] */
  volley_column c3;    /* [0] */
  volley_column c2;    /* [0] */
  volley_column c1;    /* [0] */
  volley_column c0;    /* [0] */
  volley_column lower; /* [-infinity] */
  volley_column upper; /* [infinity] */
} volley_roots_inputs;

typedef struct volley_roots_outputs {
  uint64_t size;
  volley_output status; /* uint8_t */
  volley_output count;  /* int32_t */
  volley_output root_0; /* distinct, ascending, infinity where unused */
  volley_output root_1;
  volley_output root_2;
  volley_output root_3;
} volley_roots_outputs;

VOLLEY_API int32_t volley_roots_f32(size_t count, const volley_roots_inputs* inputs,
                                    const volley_roots_outputs* outputs,
                                    const volley_options* options, volley_error* error);
VOLLEY_API int32_t volley_roots_f64(size_t count, const volley_roots_inputs* inputs,
                                    const volley_roots_outputs* outputs,
                                    const volley_options* options, volley_error* error);

#ifdef __cplusplus
}
#endif

#endif
