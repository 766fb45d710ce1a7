/* Which vector instructions the kernel's inner loops use. Every choice gives the same values. */
#pragma once

#include <glib.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define HAS_X86_LOOPS 1
#include <immintrin.h>
#define TARGET_AVX2 target("avx2,bmi")
#define TARGET_AVX512 target("avx2,bmi,avx512bw,avx512vbmi2,popcnt")
#endif

/* Each includes those before it. */
typedef enum { INSTRUCTIONS_PORTABLE, INSTRUCTIONS_AVX2, INSTRUCTIONS_AVX512 } Instructions;

/* The widest that the processor has, unless the environment sets BOUTON_PORTABLE, which allows only
 * portable C, or BOUTON_NO_AVX512. */
Instructions instructions_choose(void);
