#include "gpu/bottleneck.h"

namespace warpscope {
namespace {

struct BottleneckWords {
  MessageId name;
  MessageId advice;
};

// In the order of the enumeration.
constexpr auto bottleneck_words = std::to_array<BottleneckWords>({
    {tr("Limited by launch overhead"),
     tr("The kernel is shorter than its launch. Use a larger input to compare versions, or do "
        "more work in each launch.")},
    {tr("Limited by the number of instructions"),
     tr("Do less arithmetic per element. Integer division and % take many instructions.")},
    {tr("Limited by instructions with idle lanes"),
     tr("Let the threads of a warp take the same branches, and use a multiple of 32 threads per "
        "block.")},
    {tr("Limited by double-precision arithmetic"),
     tr("Use float where it is accurate enough. A constant such as 0.5 is a double; write 0.5f.")},
    {tr("Limited by special functions"),
     tr("Roots, exponentials, divisions and conversions share a slow unit. Move them out of "
        "loops, or reuse their results.")},
    {tr("Limited by shared memory"),
     tr("Keep values in registers, and let each thread compute several results from them.")},
    {tr("Limited by bank conflicts"),
     tr("Let the threads of a warp use different banks, for example by padding each row.")},
    {tr("Limited by constant memory"),
     tr("It serves one address at a time. Use shared or global memory where the threads of a warp "
        "read different elements.")},
    {tr("Limited by the number of loads, stores and shuffles"),
     tr("The data is in the L1 cache. Reuse values from registers or from a tile in shared "
        "memory.")},
    {tr("Limited by the L2 cache's bandwidth"),
     tr("Move fewer bytes: use smaller types, or reuse data within a block.")},
    {tr("Limited by memory bandwidth"),
     tr("Only moving fewer bytes helps: use smaller types, or merge kernels that pass over the "
        "same data.")},
    {tr("Limited by uncoalesced accesses"),
     tr("Neighbouring threads should use neighbouring addresses.")},
    {tr("Limited by PCIe"), tr("The kernel uses pinned host memory. Copy data that is used more "
                               "than once to the device.")},
    {tr("Limited by atomics that take turns"),
     tr("Combine values within each thread, warp or block first, and then use one atomic.")},
    {tr("Limited by waiting for results"),
     tr("Give each thread several independent elements, or use smaller blocks or fewer barriers.")},
    {tr("Limited by low occupancy"),
     tr("Too few warps fit on an SM to hide its waiting. Use less shared memory, fewer registers "
        "or another block size.")},
    {tr("Limited by too few threads"),
     tr("The grid does not fill the GPU. Split the work among more blocks.")},
    {tr("Limited by the rate at which blocks start"),
     tr("Each block does very little. Use larger blocks, or give each thread several elements.")},
    {tr("Limited by a few long blocks"),
     tr("Most SMs are idle at the end. Spread the work more evenly, or use smaller blocks.")},
});
static_assert(bottleneck_words.size() == names_of(Bottleneck()).size());

}  // namespace

Message describe_bottleneck(Bottleneck bottleneck) {
  return bottleneck_words.at(static_cast<std::size_t>(bottleneck)).name;
}

Message advice_for(Bottleneck bottleneck) {
  return bottleneck_words.at(static_cast<std::size_t>(bottleneck)).advice;
}

}  // namespace warpscope
