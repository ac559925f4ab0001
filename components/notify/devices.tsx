import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAct } from "@/components/api/queries";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/layout";
import { Notice } from "@/components/ui/notice";
import { Failure, Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { DeviceView } from "@/lib/client/routes/notifications";
import { canPush, subscribe, thisDevice, unsubscribe } from "./subscription";

export function Devices(): ReactNode {
  const query = useQuery({
    queryKey: ["listDevices"],
    queryFn: async () => ({ ...(await client.call("listDevices")), here: await thisDevice() }),
  });
  const turnOn = useAct(subscribe);
  return (
    <Section
      title="Push to your devices"
      lead="What waits for you, and what happens to your own agents. It arrives while Countersign is closed."
    >
      <Loaded query={query}>
        {({ devices, serverKey, here }) => (
          <>
            {devices.length > 0 && (
              <ul aria-label="Your devices" className="card divide-y overflow-hidden text-sm">
                {devices.map((device) => (
                  <DeviceRow key={device.id} device={device} isHere={device.id === here} />
                ))}
              </ul>
            )}
            {canPush() ? (
              devices.every(({ id }) => id !== here) && (
                <Button className="w-fit" busy={turnOn.isPending} onClick={() => turnOn.mutate(serverKey)}>
                  Turn on for this device
                </Button>
              )
            ) : (
              <Notice tone="wait">
                This browser takes no pushes here. They need HTTPS or localhost. On an iPhone or iPad, choose Share and
                then Add to Home Screen, and open Countersign from there.
              </Notice>
            )}
            <Failure error={turnOn.error} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function DeviceRow({ device, isHere }: { device: DeviceView; isHere: boolean }): ReactNode {
  const { id, label, time } = device;
  const test = useAct(() => client.call("testDevice", { id }));
  const remove = useAct((): Promise<unknown> => (isHere ? unsubscribe() : client.call("removeDevice", { id })));
  return (
    <li className="flex flex-col gap-2.5 px-4 py-3">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="flex min-w-0 flex-wrap items-center gap-x-2">
          <AgentText className="font-medium" text={label} />
          {isHere && <Badge>This device</Badge>}
          <span className="text-muted">
            Turned on <Ago time={time} />
          </span>
        </p>
        <div className="flex gap-2">
          <Button size="small" busy={test.isPending} onClick={() => test.mutate()}>
            Push a test
          </Button>
          <Button size="small" busy={remove.isPending} onClick={() => remove.mutate()}>
            Turn off
          </Button>
        </div>
      </div>
      {device.failure === null ? (
        test.data?.failure === null && (
          <Notice tone="good" role="status">
            Its push service took the test.
          </Notice>
        )
      ) : (
        <Notice tone="stop" role="status">
          The last push to its service failed. {device.failure}
        </Notice>
      )}
      <Failure error={test.error ?? remove.error} />
    </li>
  );
}
