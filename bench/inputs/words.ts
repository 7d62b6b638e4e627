import { Random } from './random.ts';

const split = (words: string): string[] => words.trim().split(/\s+/);

const COMMON_ENGLISH = split(`
  the to a and of is in it that test for with file on this now not be so I error when from are we as but function
  change after should all build request fix value only user before cache config server type return call one because
  update check new still query database deploy branch route module import path list first then each run code data
  handler response client schema migration index field name default option timeout retry queue worker event message
  page button layout session token order payment invoice customer account report export upload image search filter
  sort limit batch stream buffer memory thread lock race flaky slow missing broken empty duplicate stale invalid
  remove rename move split merge review commit release version package dependency script command output warning log
  metric trace alert backup restore permission role login password email webhook signature certificate proxy port
  docker cluster staging production rollback feature flag locale date currency rounding discount cart checkout refund
  shipping address inventory coupon subscription plan trial dashboard chart table column row cursor transaction`);

const COMMON_CHINESE = split(`
  的 了 在 测试 我 是 文件 这个 已经 问题 需要 修改 部署 数据库 配置 错误 接口 可以 没有 现在 代码 用户 请求 缓存 服务 然后
  检查 返回 函数 日志 因为 所以 但是 如果 之后 之前 更新 删除 添加 运行 失败 成功 超时 重试 队列 消息 页面 按钮 登录 权限 订单
  支付 发票 客户 报表 导出 上传 图片 搜索 排序 分支 合并 提交 发布 版本 依赖 脚本 命令 警告 监控 备份 恢复 证书 代理 端口 集群
  生产 环境 回滚 功能 日期 金额 折扣 购物车 退款 地址 库存 订阅 图表 字段 索引 事务 迁移 性能 内存 并发 重复 为空 路径 模块`);

const SYLLABLES = split(
  'ba con de fi gra hu in jo ka lem mo nor op pra qui res sta tor ul ver wen xi yor zan',
);
const FIRST_HAN = 0x4e00;
const random = new Random(1);

/** Each vocabulary is in order of frequency, and ends in a long tail of made-up words, as names and jargon do. */
export const ENGLISH = [
  ...COMMON_ENGLISH,
  ...Array.from({ length: 30_000 }, () => random.several(2, 4, () => random.pick(SYLLABLES)).join('')),
];

export const CHINESE = [
  ...COMMON_CHINESE,
  ...Array.from({ length: 5000 }, () =>
    String.fromCodePoint(...random.several(2, 3, () => FIRST_HAN + random.between(0, 2500))),
  ),
];

/** What people look for: common, middling and rare words, several at once, and Chinese. */
export const QUERIES = [
  ...'test,error,migration,rollback,payment timeout,flaky checkout test,部署,数据库,购物车'.split(','),
  ...ENGLISH.slice(1000, 1003),
];
