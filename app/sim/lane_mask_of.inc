// Included once for each instruction set, where `hn` names Highway's functions for that set.

// One bit for each element of a vector.
template <class Tag>
HWY_INLINE LaneMask lane_mask_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<LaneMask>(bits);
}
