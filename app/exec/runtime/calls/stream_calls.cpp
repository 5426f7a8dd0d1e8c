// Streams, events and callbacks.
#include "exec/runtime/calls/work_arguments.h"

namespace warpscope {
namespace {

// A lower number is a higher priority. Priorities change no result, so the queue ignores them.
constexpr int least_stream_priority = 0;
constexpr int greatest_stream_priority = -5;

void cuda_stream_create(RuntimeContext& context, ProgramPointer<RuntimeHandle> result,
                        std::uint32_t flags, int priority) {
  if (flags > 1) throw invalid_value(tr("The flags {:#x} are not valid.", flags));
  context.store(result, context.streams.create(
                            flags == 1 ? StreamKind::non_blocking : StreamKind::blocking,
                            std::clamp(priority, greatest_stream_priority, least_stream_priority)));
}

void cuda_stream_destroy(RuntimeContext& context, RuntimeHandle stream) {
  context.streams.destroy(stream);
}

void cuda_stream_synchronize(RuntimeContext& context, RuntimeHandle stream) {
  context.wait_for(context.streams.ends_of(stream));
}

CudaError poll_result(RuntimeContext& context, const WorkEnds& ends) {
  const bool is_done = context.queue.poll(ends);
  context.errors.throw_if_sticky();
  return is_done ? CudaError::cudaSuccess : CudaError::cudaErrorNotReady;
}

CudaError cuda_stream_query(RuntimeContext& context, RuntimeHandle stream) {
  return poll_result(context, context.streams.ends_of(stream));
}

void cuda_stream_wait_event(RuntimeContext& context, RuntimeHandle stream, RuntimeHandle event) {
  context.streams.make_wait(stream, context.streams.events().at(event));
}

void cuda_stream_get_flags(RuntimeContext& context, RuntimeHandle stream,
                           ProgramPointer<std::uint32_t> result) {
  context.store(result,
                context.streams.at(stream).identity.kind == StreamKind::non_blocking ? 1 : 0);
}

void cuda_stream_get_priority(RuntimeContext& context, RuntimeHandle stream,
                              ProgramPointer<int> result) {
  context.store(result, context.streams.at(stream).priority);
}

void cuda_stream_get_id(RuntimeContext& context, RuntimeHandle stream,
                        ProgramPointer<std::uint64_t> result) {
  context.store(result, context.streams.at(stream).identity.id);
}

void cuda_stream_set_attribute(RuntimeContext& context, RuntimeHandle stream) {
  context.streams.at(stream);
}

void cuda_get_priority_range(RuntimeContext& context, ProgramPointer<int> least,
                             ProgramPointer<int> greatest) {
  if (least.address != 0) context.store(least, least_stream_priority);
  if (greatest.address != 0) context.store(greatest, greatest_stream_priority);
}

StreamWork callback_work(RuntimeContext& context, DeviceAddress function,
                         std::function<std::vector<std::uint64_t>()> arguments) {
  if (function == 0) throw invalid_value(tr("The function to call is null."));
  StreamWork work{WorkKind::callback, std::string(context.call_name), context.site()};
  work.run = [&context, function, arguments = std::move(arguments)](Footprint*) {
    const bool has_program_ended = context.lost_output.has_value();
    if (!has_program_ended) context.host.call(function, arguments());
    return WorkTime();
  };
  return work;
}

// Unlike a host function, this callback is told of a failed kernel.
void cuda_stream_add_callback(RuntimeContext& context, RuntimeHandle stream, DeviceAddress function,
                              DeviceAddress data) {
  StreamWork work = callback_work(context, function, [&context, stream, data] {
    return std::vector{stream, static_cast<std::uint64_t>(context.errors.sticky_error()), data};
  });
  work.runs_after_fault = true;
  context.streams.submit(stream, std::move(work));
}

void cuda_launch_host_function(RuntimeContext& context, RuntimeHandle stream,
                               DeviceAddress function, DeviceAddress data) {
  context.streams.submit(stream, host_function_work(context, function, data));
}

void cuda_event_create(RuntimeContext& context, ProgramPointer<RuntimeHandle> result,
                       std::uint32_t flags) {
  constexpr std::uint32_t disables_timing = 2;
  constexpr std::uint32_t known_flags = 7;
  if (flags > known_flags) throw invalid_value(tr("The flags {:#x} are not valid.", flags));
  context.store(result,
                context.streams.events().add({.has_timing = (flags & disables_timing) == 0}));
}

void cuda_event_destroy(RuntimeContext& context, RuntimeHandle event) {
  context.streams.events().destroy(event);
}

void cuda_event_record(RuntimeContext& context, RuntimeHandle event, RuntimeHandle stream) {
  context.streams.record(context.streams.events().at(event), stream);
}

WorkEnds ends_of_event(RuntimeContext& context, RuntimeHandle handle) {
  const RuntimeEvent& event = context.streams.events().at(handle);
  if (event.captured.is_active()) {
    throw CallFailure(CudaError::cudaErrorCapturedEvent,
                      tr("The event was recorded in a stream that is being captured."));
  }
  return event.end ? WorkEnds{event.end} : WorkEnds{};
}

void cuda_event_synchronize(RuntimeContext& context, RuntimeHandle event) {
  context.wait_for(ends_of_event(context, event));
}

CudaError cuda_event_query(RuntimeContext& context, RuntimeHandle event) {
  return poll_result(context, ends_of_event(context, event));
}

void cuda_event_elapsed_time(RuntimeContext& context, ProgramPointer<float> result,
                             RuntimeHandle start, RuntimeHandle stop) {
  WorkEnds ends;
  for (const RuntimeHandle handle : {start, stop}) {
    const RuntimeEvent& event = context.streams.events().at(handle);
    if (!event.has_timing) {
      throw CallFailure(CudaError::cudaErrorInvalidResourceHandle,
                        tr("One of the events was created with cudaEventDisableTiming."));
    }
    if (!event.end) {
      throw CallFailure(CudaError::cudaErrorInvalidResourceHandle,
                        tr("One of the events was never recorded with cudaEventRecord."));
    }
    ends.push_back(event.end);
  }
  if (!context.queue.poll(ends)) {
    throw CallFailure(CudaError::cudaErrorNotReady,
                      tr("The GPU has not reached the events yet, so no time was stored. Call "
                         "cudaEventSynchronize on the second event first."));
  }
  context.errors.throw_if_sticky();
  context.store(result, static_cast<float>(*ends[1]->milliseconds - *ends[0]->milliseconds));
}

}  // namespace

StreamWork host_function_work(RuntimeContext& context, DeviceAddress function, DeviceAddress data) {
  return callback_work(context, function, [data] { return std::vector{data}; });
}

std::vector<RuntimeCall> stream_calls() {
  return {
      answered_by<cuda_stream_create>(
          {"cudaStreamCreate", "cudaStreamCreateWithFlags", "cudaStreamCreateWithPriority"}),
      answered_by<cuda_stream_destroy>({"cudaStreamDestroy"}),
      answered_by<cuda_stream_synchronize>({"cudaStreamSynchronize"}),
      answered_by<cuda_stream_query>({"cudaStreamQuery"}),
      answered_by<cuda_stream_wait_event>({"cudaStreamWaitEvent"}),
      answered_by<cuda_stream_get_flags>({"cudaStreamGetFlags"}),
      answered_by<cuda_stream_get_priority>({"cudaStreamGetPriority"}),
      answered_by<cuda_stream_get_id>({"cudaStreamGetId"}),
      answered_by<cuda_stream_set_attribute>({"cudaStreamSetAttribute"}),
      answered_by<cuda_get_priority_range>({"cudaDeviceGetStreamPriorityRange"}),
      answered_by<cuda_stream_add_callback>({"cudaStreamAddCallback"}),
      answered_by<cuda_launch_host_function>({"cudaLaunchHostFunc"}),
      answered_by<cuda_event_create>({"cudaEventCreate", "cudaEventCreateWithFlags"}),
      answered_by<cuda_event_destroy>({"cudaEventDestroy"}),
      answered_by<cuda_event_record>({"cudaEventRecord", "cudaEventRecordWithFlags"}),
      answered_by<cuda_event_synchronize>({"cudaEventSynchronize"}),
      answered_by<cuda_event_query>({"cudaEventQuery"}),
      answered_by<cuda_event_elapsed_time>({"cudaEventElapsedTime"}),
  };
}

}  // namespace warpscope
