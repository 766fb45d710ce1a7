/* The limits of control groups, read from made-up trees that are laid out as the kernel's are. */
#include "io/cgroup.h"
#include "support/files.h"

#define MOUNT_V2 "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"

static Scratch *machine_new(const char *groups, const char *mounts) {
  Scratch *root = scratch_new();
  scratch_write(root, "proc/self/cgroup", groups);
  scratch_write(root, "proc/self/mountinfo", mounts);
  return root;
}

static void test_version_2(void) {
  g_autoptr(Scratch) root = machine_new("0::/class/job:1\n", MOUNT_V2);
  scratch_write(root, "sys/fs/cgroup/class/job:1/cpu.max", "max 100000\n");
  scratch_write(root, "sys/fs/cgroup/class/job:1/memory.max", "max\n");
  scratch_write(root, "sys/fs/cgroup/other/cpu.max", "100000 100000\n");
  g_assert_cmpuint(cgroup_cpu_limit(root), ==, CGROUP_UNLIMITED);
  g_assert_cmpuint(cgroup_memory_limit(root), ==, CGROUP_UNLIMITED);

  scratch_write(root, "sys/fs/cgroup/class/cpu.max", "175000 50000\n");
  scratch_write(root, "sys/fs/cgroup/class/memory.max", "8589934592\n");
  scratch_write(root, "sys/fs/cgroup/class/job:1/memory.max", "17179869184\n");
  g_assert_cmpuint(cgroup_cpu_limit(root), ==, 3);
  g_assert_cmpuint(cgroup_memory_limit(root), ==, 8589934592);

  scratch_write(root, "sys/fs/cgroup/class/job:1/cpu.max", "20000 100000\n");
  g_assert_cmpuint(cgroup_cpu_limit(root), ==, 1);
}

static void test_version_1_in_a_container(void) {
  g_autoptr(Scratch) root =
      machine_new("5:cpuset:/elsewhere\n4:memory:/box/1\n3:cpuacct,cpu:/box/1/job\n0::/\n",
                  "36 30 0:32 / /cpuset rw - cgroup cgroup rw,cpuset\n"
                  "37 30 0:33 /box/1 /the\\040cpu ro master:9 - cgroup cgroup rw,cpuacct,cpu\n"
                  "38 30 0:33 /box/1/jo /sibling ro - cgroup cgroup rw,cpuacct,cpu\n"
                  "39 30 0:34 /box/1 /memory ro - cgroup cgroup rw,memory\n" MOUNT_V2);
  static const char *const files[][2] = {
      {"the cpu/cpu.cfs_quota_us", "-1\n"},         {"the cpu/cpu.cfs_period_us", "100000\n"},
      {"the cpu/job/cpu.cfs_quota_us", "200000\n"}, {"the cpu/job/cpu.cfs_period_us", "100000\n"},
      {"sibling/cpu.cfs_quota_us", "100000\n"},     {"sibling/cpu.cfs_period_us", "100000\n"},
      {"memory/memory.limit_in_bytes", "65536\n"}};
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
    scratch_write(root, files[i][0], files[i][1]);
  g_assert_cmpuint(cgroup_cpu_limit(root), ==, 2);
  g_assert_cmpuint(cgroup_memory_limit(root), ==, 65536);
}

static void test_no_limit(void) {
  g_autoptr(Scratch) empty = scratch_new();
  g_assert_cmpuint(cgroup_cpu_limit(empty), ==, CGROUP_UNLIMITED);
  static const char *const cases[][3] = {{"0::/../outside\n", MOUNT_V2, "100000 100000\n"},
                                         {"0::/\n", MOUNT_V2, "100000 0\n"},
                                         {"0::/\n", MOUNT_V2, ""},
                                         {"0\n", MOUNT_V2, "100000 100000\n"},
                                         {"0::/\n", " - cgroup2 \n", "100000 100000\n"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Scratch) root = machine_new(cases[i][0], cases[i][1]);
    scratch_write(root, "sys/fs/cgroup/cpu.max", cases[i][2]);
    g_assert_cmpuint(cgroup_cpu_limit(root), ==, CGROUP_UNLIMITED);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cgroup/the-least-limit-of-a-group-and-those-above-it-applies", test_version_2);
  g_test_add_func("/cgroup/version-1-is-found-where-a-container-mounts-it",
                  test_version_1_in_a_container);
  g_test_add_func("/cgroup/what-is-missing-or-unreadable-is-no-limit", test_no_limit);
  return g_test_run();
}
