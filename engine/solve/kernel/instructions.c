#include "solve/kernel/instructions.h"

Instructions instructions_choose(void) {
#ifdef HAS_X86_LOOPS
  if (g_getenv("BOUTON_PORTABLE") != NULL || !__builtin_cpu_supports("avx2") ||
      !__builtin_cpu_supports("bmi"))
    return INSTRUCTIONS_PORTABLE;
  if (g_getenv("BOUTON_NO_AVX512") != NULL || !__builtin_cpu_supports("avx512bw") ||
      !__builtin_cpu_supports("avx512vbmi2"))
    return INSTRUCTIONS_AVX2;
  return INSTRUCTIONS_AVX512;
#else
  return INSTRUCTIONS_PORTABLE;
#endif
}
