#include "backends/worker/protocol.h"

#include <cmath>
#include <cstring>

#include "base/json_output.h"
#include "base/parse.h"
#include "exec/message_json.h"
#include "gpu/gpu_json.h"
#include "gpu/model_accuracy.h"
#include "labs/lab_json.h"
#include "labs/lab_observation.h"
#include "labs/lab_source.h"
#include "scene/scene_fields.h"
#include "scene/scene_launch.h"

namespace warpscope {
namespace {

using Json = nlohmann::json;

constexpr std::array plan_keys{"c",           "center", "span",  "size",  "iterations",
                               "precision",   "kernel", "code",  "block", "grid",
                               "grid-stride", "unroll", "shared"};
constexpr std::array lab_keys{"variant", "sliders", "lab-code"};
constexpr double max_pixels = 1.0 * max_image_side * max_image_side;
constexpr double max_steps = 1e18;
constexpr std::size_t bytes_per_block = 10;

Packet json_packet(PacketKind kind, const Json& json, std::string bytes = {}) {
  return {kind, 0, json.dump(-1, ' ', false, Json::error_handler_t::replace), std::move(bytes)};
}

template <class Read>
auto read_json(const Packet& packet, Read read) {
  const auto refuse_depth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > 8) throw InputError("it is nested too deeply");
    return true;
  };
  try {
    return read(Json::parse(packet.json, refuse_depth));
  } catch (const Json::exception& error) {
    throw ProtocolError("it sent an invalid message ({})", error.what());
  } catch (const InputError& error) {
    throw ProtocolError("it sent an invalid message ({})", error.message());
  }
}

bool needs_plan(Task task) {
  return task != Task::describe && task != Task::ceilings && task != Task::lab &&
         task != Task::inspect;
}

std::int64_t long_in(const Json& value, double max) {
  return static_cast<std::int64_t>(number_in(value, 0, max));
}

// Calls visit(key, member), so that one list serves both the encoder and the decoder.
template <class AnyCompilation, class Visit>
void for_each_field(AnyCompilation& compilation, Visit visit) {
  visit("compiler", compilation.compiler);
  visit("log", compilation.log);
  visit("succeeded", compilation.has_succeeded);
  visit("registers", compilation.registers);
  visit("shared_bytes", compilation.shared_bytes);
  visit("stack_bytes", compilation.stack_bytes);
  visit("spill_store_bytes", compilation.spill_store_bytes);
  visit("spill_load_bytes", compilation.spill_load_bytes);
  visit("ptx", compilation.ptx);
  visit("sass", compilation.sass);
}

Compilation read_compilation(const Json& json) {
  Compilation compilation;
  for_each_field(compilation, [&]<class Value>(const char* key, Value& value) {
    if constexpr (std::is_same_v<Value, int>) {
      value = int_in(json.at(key), 0);
    } else {
      value = json.at(key).get<Value>();
    }
  });
  compilation.sass_error = read_message(json, "why_no_sass");
  if (json.contains("source_error")) compilation.source_error = read_message(json, "source_error");
  int_in(compilation.registers, 0, max_registers_per_thread);
  return compilation;
}

void read_description(const Json& json, Answer& answer) {
  answer.host = json.at("host").get<std::string>();
  answer.device = read_message(json, "device");
  answer.no_gpu_reason = read_message(json, "why_no_gpu");
  answer.has_labs = json.value("labs", false);
  answer.can_inspect = json.value("inspection", 0) == inspection_format;
  answer.can_simulate = json.value("simulator", false);
  if (json.at("gpu").is_null()) return;
  GpuSpec& gpu = answer.gpu.emplace(decode_gpu(json.at("gpu")));
  gpu.has_watchdog = json.at("watchdog").get<bool>();
  gpu.source = Source::measured;
  for (auto& [symbol, attributes] : gpu.kernels) attributes.source = Source::measured;
}

void read_run(const Json& json, const Request& request, Answer& answer) {
  for (const Json& sample : json.at("samples")) {
    answer.samples.push_back(
        {number_in(sample.at(0), 0, 1e12), int_in(sample.at(1), 1), sample.at(2).get<bool>()});
  }
  if (json.contains("limit") && !answer.samples.empty()) {
    answer.samples[0].bottleneck = parse_enum<Bottleneck>(json["limit"].get<std::string>());
  }
  if (answer.samples.empty()) throw InputError("it contains no time");
  if (!json.at("skipped_steps").is_null())
    answer.skipped_steps = long_in(json.at("skipped_steps"), max_steps);
  answer.printed = json.at("printed").get<std::string>();
  const Json& check = json.at("check");
  if (check.is_null()) return;
  const Int2 size = request.plan.picture.size;
  const auto count_at = [&](int index) {
    return static_cast<std::uint32_t>(long_in(check.at(index), 0xffffffff));
  };
  answer.check = {long_in(check.at(0), max_pixels),
                  long_in(check.at(1), max_pixels),
                  long_in(check.at(2), max_pixels),
                  {int_in(check.at(3), 0, size.x - 1), int_in(check.at(4), 0, size.y - 1)},
                  count_at(5),
                  count_at(6)};
}

Schedule read_schedule(const Json& json, const Request& request, std::string_view bytes) {
  const auto time = [&](const char* key) { return number_in(json.at(key), 0, 1e12); };
  Schedule schedule{{},
                    int_in(json.at("sms"), 1, 4096),
                    Source::measured,
                    read_message(json, "device"),
                    time("instrumented_ms"),
                    time("plain_ms"),
                    time("tick_us")};
  if (bytes.size() != request.plan.grid.area() * bytes_per_block)
    throw InputError("some blocks are missing from its timeline");
  for (; !bytes.empty(); bytes.remove_prefix(bytes_per_block)) {
    BlockSpan& block = schedule.blocks.emplace_back();
    std::memcpy(static_cast<void*>(&block), bytes.data(), bytes_per_block);
    const bool is_in_order =
        block.start_us >= 0 && block.end_us >= block.start_us && block.end_us < 1e15;
    if (!is_in_order || block.sm >= schedule.sm_count) throw InputError("its timeline is invalid");
  }
  return schedule;
}

Ceilings read_ceilings(const Json& json) {
  return {number_in(json.at(0), 1, 1e20), number_in(json.at(1), 1, 1e20)};
}

Scene read_scene(const Json& json, std::span<const char* const> keys, Scene scene = {}) {
  for (const char* key : keys) set_field(scene, key, json.at("scene").at(key).get<std::string>());
  return scene;
}

// A lab that is not built in travels as its files, since the worker may be on another machine.
void write_lab_request(Json& json, const Request& request) {
  const Lab& lab = request.lab.lab();
  json["deadline"] = request.deadline_seconds;
  for (const char* key : lab_keys)
    json["scene"][key] = find_field(key).write({.lab = request.lab.settings()});
  json["scene"]["lab"] = lab.id;
  if (!lab.is_built_in) json["files"] = lab.files;
  if (request.simulated_gpu) json["gpu"] = encode_gpu(*request.simulated_gpu);
}

void read_lab_request(const Json& json, Request& request) {
  const auto id = json.at("scene").at("lab").get<std::string>();
  const LabRef lab = json.contains("files")
                         ? LabRef(parse_lab(id, json["files"].get<LabFiles>()), true)
                         : find_lab(id);
  if (json.contains("gpu")) request.simulated_gpu = decode_gpu(json.at("gpu"));
  Scene scene = read_scene(json, lab_keys, {.lab = {lab}});
  scene.lab.code.is_trusted = static_cast<bool>(scene.lab.code);
  request.lab = LabPlan(scene.lab);
  request.deadline_seconds = number_in(json.at("deadline"), 0, max_deadline_seconds);
}

void write_inspection_request(Json& json, const Request& request) {
  const InspectionRequest& asked = request.inspection;
  json.update({{"part", name_of(asked.part)},
               {"may_measure", asked.may_measure},
               {"attempt", asked.attempt},
               {"deadline", request.deadline_seconds},
               {"gpu", encode_gpu(request.simulated_gpu.value())},
               {"scene", Json::object()}});
  for (const Scene scene{.program = {asked.launch, asked.selection}};
       const SceneField* const field : changed_fields({}, scene))
    json["scene"][field->key] = field->write(scene);
}

void read_inspection_request(const Json& json, Request& request) {
  Scene scene;
  for (const SceneField& field : scene_fields()) {
    if (field.is_of_program && json.at("scene").contains(field.key))
      set_field(scene, field.key, json["scene"][field.key].get<std::string>());
  }
  validate(scene);
  scene.program.launch.code.is_trusted = true;
  request.inspection = {parse_enum<InspectedPart>(json.at("part").get<std::string>()),
                        scene.program.launch, scene.program.selection,
                        json.at("may_measure").get<bool>(), int_in(json.at("attempt"), 0)};
  request.simulated_gpu = decode_gpu(json.at("gpu"));
  request.deadline_seconds = number_in(json.at("deadline"), 0, max_deadline_seconds);
}

LabResult read_lab_answer(const Json& json, std::string_view observation, const LabPlan& plan) {
  if (json.at("fingerprint") != source_fingerprint(plan.lab()))
    throw InputError(
        "its lab comes from a different release; install the same Warpscope on both machines");
  const Json& result = json.at("result");
  const bool is_simulated = json.value("simulated", false);
  LabResult shared{.source = is_simulated ? Source::counted : Source::measured,
                   .device = read_message(json, "device"),
                   .reason = result.contains("error") ? read_message(result, "error") : Message()};
  if (!is_simulated) shared.ceilings = read_ceilings(json.at("ceilings"));
  if (!observation.empty())
    shared.observation = std::make_shared<const LabObservation>(decode_observation(observation));
  if (json.contains("modelled")) {
    const Json& time = json["modelled"];
    shared.modelled =
        modelled_timing(number_in(time.at(0), 1e-9, 1e12), time.at(1).get<std::string>(),
                        parse_enum<Bottleneck>(time.at(2).get<std::string>()));
  }
  return decode_lab_result(result, std::move(shared));
}

}  // namespace

Int2 preview_size(Int2 picture_size) {
  constexpr double max_preview_pixels = 45'000;
  const auto factor = static_cast<int>(
      std::ceil(std::sqrt(static_cast<double>(picture_size.area()) / max_preview_pixels)));
  return divide_up(picture_size, {factor, factor});
}

bool has_norms(const Request& request) { return request.smooth || request.plan.variant.code; }

Packet encode_request(const Request& request) {
  const Region& region = request.region;
  Json json{{"task", name_of(request.task)}, {"as_launched", request.as_launched}};
  if (request.wants_calibration) json["calibration"] = true;
  if (request.task == Task::lab) write_lab_request(json, request);
  if (request.task == Task::inspect) write_inspection_request(json, request);
  if (!needs_plan(request.task)) return json_packet(PacketKind::request, json);
  json.update({{"smooth", request.smooth},
               {"compress", request.compress},
               {"deadline", request.deadline_seconds},
               {"region", {region.origin.x, region.origin.y, region.size.x, region.size.y}},
               {"target", {request.target.major, request.target.minor}},
               {"listings", request.wants_listings}});
  if (request.simulated_gpu) json["gpu"] = encode_gpu(*request.simulated_gpu);
  Scene scene = scene_with({}, request.plan, GpuSpec());
  scene.launch.grid = request.plan.grid;
  for (const char* key : plan_keys) json["scene"][key] = find_field(key).write(scene);
  return json_packet(PacketKind::request, json);
}

Request decode_request(const Packet& packet) {
  if (packet.kind != PacketKind::request)
    throw ProtocolError("it sent something other than a request");
  return read_json(packet, [](const Json& json) {
    Request request{parse_enum<Task>(json.at("task").get<std::string>())};
    request.as_launched = json.at("as_launched").get<bool>();
    request.wants_calibration = json.value("calibration", false);
    if (request.task == Task::lab) read_lab_request(json, request);
    if (request.task == Task::inspect) read_inspection_request(json, request);
    if (!needs_plan(request.task)) return request;
    Scene scene = read_scene(json, plan_keys);
    // A user who can start a worker can already run any program on its machine.
    scene.launch.code.is_trusted = static_cast<bool>(scene.launch.code);
    validate(scene);
    request.plan = draft_launch(scene, GpuSpec());
    if (json.contains("gpu")) request.simulated_gpu = decode_gpu(json.at("gpu"));
    request.smooth = json.at("smooth").get<bool>();
    request.compress = json.at("compress").get<bool>();
    request.wants_listings = json.at("listings").get<bool>();
    request.deadline_seconds = number_in(json.at("deadline"), 0, max_deadline_seconds);
    request.target = {int_in(json.at("target").at(0), 0, 99),
                      int_in(json.at("target").at(1), 0, 99)};
    const auto side = [&](int index) {
      return int_in(json.at("region").at(index), 0, max_image_side);
    };
    request.region = {{side(0), side(1)}, {side(2), side(3)}};
    if (request.region.clipped_to(scene.picture.size) != request.region)
      throw InputError("its region lies outside the image");
    return request;
  });
}

Packet encode_answer(const Request& request, Answer answer) {
  Json json{{"printed", answer.printed},
            {"skipped_steps", or_null(answer.skipped_steps)},
            {"check", nullptr}};
  for (const Sample& sample : answer.samples)
    json["samples"].push_back({sample.milliseconds, sample.launches, sample.is_throttled});
  if (!answer.samples.empty() && answer.samples[0].bottleneck)
    json["limit"] = name_of(*answer.samples[0].bottleneck);
  if (const auto& check = answer.check) {
    json["check"] = {check->wrong,   check->unwritten, check->rounded, check->pixel.x,
                     check->pixel.y, check->count,     check->expected};
  }
  if (request.task == Task::describe) {
    json = {{"host", answer.host},
            {"labs", answer.has_labs},
            {"inspection", inspection_format},
            {"simulator", answer.can_simulate},
            {"gpu", answer.gpu ? encode_gpu(*answer.gpu) : Json()},
            {"watchdog", answer.gpu && answer.gpu->has_watchdog.value_or(false)}};
    write_message(json, "device", answer.device);
    write_message(json, "why_no_gpu", answer.no_gpu_reason);
  } else if (request.task == Task::compile) {
    for_each_field(answer.compilation,
                   [&](const char* key, const auto& value) { json[key] = value; });
    write_message(json, "why_no_sass", answer.compilation.sass_error);
    write_message(json, "source_error", answer.compilation.source_error);
  } else if (request.task == Task::statistics) {
    json = {{"steps", answer.statistics.steps},
            {"warp_steps", or_null(answer.statistics.warp_steps)}};
  } else if (request.task == Task::lab) {
    const Ceilings& ceilings = answer.lab.ceilings;
    json = {{"result", encode_lab_result(answer.lab)},
            {"fingerprint", source_fingerprint(request.lab.lab())},
            {"simulated", answer.lab.source == Source::counted},
            {"ceilings", {ceilings.fma_per_second, ceilings.copy_bytes_per_second}}};
    write_message(json, "device", answer.lab.device);
    if (const auto& time = answer.lab.modelled)
      json["modelled"] = {time->median_ms, time->device.english(), name_of(*time->bottleneck)};
    if (answer.lab.observation) answer.pixels = encode_observation(*answer.lab.observation);
    if (!answer.lab.reason.empty()) write_message(json["result"], "error", answer.lab.reason);
  } else if (request.task == Task::inspect) {
    answer.pixels = encode_inspection(answer.inspection);
  } else if (request.wants_calibration) {
    json["calibration"] = answer.calibration;
  } else if (answer.ceilings) {
    json["ceilings"] = {answer.ceilings->fma_per_second, answer.ceilings->copy_bytes_per_second};
  } else if (const auto& schedule = answer.schedule) {
    json["schedule"] = {{"sms", schedule->sm_count},
                        {"instrumented_ms", schedule->instrumented_ms.value_or(0)},
                        {"plain_ms", schedule->plain_ms.value_or(0)},
                        {"tick_us", schedule->tick_us.value_or(0)}};
    write_message(json["schedule"], "device", schedule->device);
    static_assert(std::endian::native == std::endian::little &&
                  offsetof(BlockSpan, sm) + 2 == bytes_per_block);
    for (const BlockSpan& block : schedule->blocks)
      answer.pixels.append(reinterpret_cast<const char*>(&block), bytes_per_block);
  }
  if (!answer.notice.empty()) write_message(json, "notice", answer.notice);
  return json_packet(PacketKind::answer, json, std::move(answer.pixels));
}

Answer decode_answer(const Request& request, Packet packet) {
  return read_json(packet, [&](const Json& json) {
    Answer answer;
    if (request.task == Task::describe) read_description(json, answer);
    if (request.task == Task::lab) answer.lab = read_lab_answer(json, packet.bytes, request.lab);
    if (json.contains("notice")) answer.lab.notice = answer.notice = read_message(json, "notice");
    if (request.task == Task::compile) answer.compilation = read_compilation(json);
    if (request.task == Task::render || request.task == Task::time) read_run(json, request, answer);
    if (request.task == Task::statistics) {
      answer.statistics.steps = long_in(json.at("steps"), max_steps);
      if (!json.at("warp_steps").is_null())
        answer.statistics.warp_steps = long_in(json.at("warp_steps"), max_steps);
    }
    if (request.task == Task::trace && json.contains("schedule")) {
      answer.schedule = read_schedule(json.at("schedule"), request, packet.bytes);
    } else if (request.task == Task::inspect) {
      answer.inspection = decode_inspection(packet.bytes);
      if (!answer.inspection.has(request.inspection.part))
        throw InputError("it contains no answer");
    } else if (request.wants_calibration) {
      answer.calibration = decode_calibration(json);
    } else if (request.task == Task::ceilings && json.contains("ceilings")) {
      answer.ceilings = read_ceilings(json.at("ceilings"));
    } else {
      answer.pixels = std::move(packet.bytes);
    }
    return answer;
  });
}

Packet encode_failure(FailureKind kind, const Message& text) {
  Json json{{"kind", name_of(kind)}};
  write_message(json, "text", text);
  return json_packet(PacketKind::failure, json);
}

void throw_failure(const Packet& packet) {
  const auto [kind, text] = read_json(packet, [](const Json& json) {
    return std::pair(parse_enum<FailureKind>(json.at("kind").get<std::string>()),
                     read_message(json, "text"));
  });
  if (kind == FailureKind::input) throw InputError(text);
  if (kind == FailureKind::memory) throw OutOfMemory(text);
  throw WorkerFault(text);
}

Packet encode_busy(double seconds) { return json_packet(PacketKind::busy, seconds); }

double decode_busy(const Packet& packet) {
  return read_json(packet,
                   [](const Json& json) { return number_in(json, 0, max_deadline_seconds); });
}

}  // namespace warpscope
