import type * as en from "../en/remote";

export const remote: typeof en.remote = {
  title: "远程控制",
  intro: "通过已配对的浏览器或手机跟进会话，并回应其请求。",
  failed: "无法读取远程控制的状态",
  starting: "正在启动…",
  servingAt: "服务地址",
  reach: "除非在“remote”设置中指定了启用 TLS 的地址，否则只有这台电脑能访问。从别处访问也可以使用 SSH 隧道。",
  devices: "设备",
  pair: "配对设备",
  pairNeedsServer: "使用配对码之前，请先开启远程控制，或运行“treadle serve”。",
  code: "配对码",
  codeHint: "在设备上打开该地址并输入此配对码。配对码仅可使用一次。",
  expiresIn: (minutes, seconds) => `${minutes}:${String(seconds).padStart(2, "0")} 后过期`,
  none: "没有已配对的设备。",
  controls: "可控制",
  reads: "只读",
  added: (ago) => `${ago}添加`,
  revoke: "撤销授权",
  revokeOne: (name) => `撤销授权：${name}`,
};
