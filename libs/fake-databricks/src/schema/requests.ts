/** The request bodies that wrap other messages, in the notation of `messages.ts`. */
export const REQUESTS: Readonly<Record<string, string>> = {
  CreateJob: '...JobSettings access_control_list:JobAccessControlRequest[]',
  ResetJob: 'job_id!:id new_settings!:JobSettings',
  UpdateJob: 'job_id!:id new_settings:JobSettings fields_to_remove:string[]',
  JobId: 'job_id!:id',
  RunId: 'run_id!:id',
  CancelAllRuns: 'job_id:id all_queued_runs:boolean',
  EditCluster: '...ClusterSpec cluster_id!',
  ResizeCluster: 'cluster_id! num_workers:int32 autoscale:AutoScale',
  ClusterId: 'cluster_id!',
  ChangeLibraries: 'cluster_id! libraries!:Library[]',
  ScopeName: 'scope!',
  PutSecret: 'scope! key! string_value bytes_value',
  DeleteSecret: 'scope! key!',
  PutAcl: 'scope! principal! permission!:AclPermission',
  DeleteAcl: 'scope! principal!',
};
