# Written by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: databrickssharedworkspaces.databricks.brickyard.dev
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: databricks.brickyard.dev
  scope: Cluster
  names:
    kind: SharedWorkspace
    listKind: SharedWorkspaceList
    plural: databrickssharedworkspaces
    singular: databrickssharedworkspace
    shortNames:
      - dbxsws
    categories:
      - databricks
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Workspace
          type: string
          jsonPath: .spec.host
        - name: ID
          type: string
          jsonPath: .status.id
        - name: Principal
          type: string
          jsonPath: .status.principal
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Message
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].message
          priority: 1
        - name: URL
          type: string
          jsonPath: .status.url
          priority: 1
      schema:
        openAPIV3Schema:
          description: A connection to a Databricks workspace that an administrator lends to namespaces.
          type: object
          required:
            - spec
          properties:
            apiVersion:
              description: The API group and version.
              type: string
            kind:
              description: The kind of object.
              type: string
            metadata:
              type: object
            spec:
              description: What you declare. The manager never writes it.
              type: object
              required:
                - host
                - auth
              properties:
                host:
                  description: The workspace's address, as your browser shows it. It must be among the manager's --allowed-hosts.
                  type: string
                  minLength: 1
                  maxLength: 2048
                auth:
                  description: One way to sign in. Its Secret or ServiceAccount is in the manager's namespace.
                  type: object
                  x-kubernetes-validations:
                    - rule: "(has(self.token) ? 1 : 0) + (has(self.oauth) ? 1 : 0) + (has(self.entra) ? 1 : 0) + (has(self.federation) ? 1 : 0) == 1"
                      message: set exactly one of token, oauth, entra, federation
                  properties:
                    token:
                      description: Sign in with a personal access token.
                      type: object
                      required:
                        - secretKeyRef
                      properties:
                        secretKeyRef:
                          description: Where the token is.
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: 'A Secret labelled databricks.brickyard.dev/readable: "true".'
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            key:
                              description: The key in that Secret.
                              type: string
                              minLength: 1
                              maxLength: 253
                    oauth:
                      description: Sign in as a Databricks service principal, with a secret.
                      type: object
                      required:
                        - clientId
                        - clientSecretRef
                      properties:
                        clientId:
                          description: The service principal's application id.
                          type: string
                          minLength: 1
                        clientSecretRef:
                          description: Where its OAuth secret is.
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: 'A Secret labelled databricks.brickyard.dev/readable: "true".'
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            key:
                              description: The key in that Secret.
                              type: string
                              minLength: 1
                              maxLength: 253
                        scopes:
                          description: "The OAuth scopes to ask for, such as jobs and workspace. Absent: all-apis."
                          minItems: 1
                          maxItems: 64
                          type: array
                          items:
                            type: string
                            maxLength: 128
                            pattern: ^[A-Za-z0-9_.:-]+$
                    entra:
                      description: Sign in through Microsoft Entra.
                      type: object
                      required:
                        - tenantId
                        - clientId
                      properties:
                        tenantId:
                          description: The Entra tenant's id.
                          type: string
                          minLength: 1
                        clientId:
                          description: The service principal's application id.
                          type: string
                          minLength: 1
                        clientSecretRef:
                          description: "Where its client secret is. Absent: a token of the ServiceAccount databricks stands in."
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: 'A Secret labelled databricks.brickyard.dev/readable: "true".'
                              type: string
                              maxLength: 253
                              pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            key:
                              description: The key in that Secret.
                              type: string
                              minLength: 1
                              maxLength: 253
                    federation:
                      description: Sign in with a token of the ServiceAccount databricks, and no stored secret.
                      type: object
                      required:
                        - audience
                      properties:
                        clientId:
                          description: "The service principal's application id. Absent: an account-wide policy decides."
                          type: string
                          minLength: 1
                        audience:
                          description: An audience that the federation policy in Databricks accepts.
                          type: string
                          minLength: 1
                        scopes:
                          description: "The OAuth scopes to ask for, such as jobs and workspace. Absent: all-apis."
                          minItems: 1
                          maxItems: 64
                          type: array
                          items:
                            type: string
                            maxLength: 128
                            pattern: ^[A-Za-z0-9_.:-]+$
                namespaceSelector:
                  description: "The namespaces that may use it, all as one principal. Absent: none. Empty: all."
                  type: object
                  x-kubernetes-map-type: atomic
                  properties:
                    matchLabels:
                      description: Labels that must all be there, with these values.
                      type: object
                      additionalProperties:
                        type: string
                    matchExpressions:
                      description: Tests that must all pass.
                      maxItems: 256
                      type: array
                      items:
                        type: object
                        required:
                          - key
                          - operator
                        x-kubernetes-validations:
                          - rule: (self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)
                            message: In and NotIn need values; Exists and DoesNotExist take none
                            fieldPath: .values
                        properties:
                          key:
                            description: The label's key.
                            type: string
                            minLength: 1
                          operator:
                            description: How the label is tested.
                            type: string
                            enum:
                              - In
                              - NotIn
                              - Exists
                              - DoesNotExist
                          values:
                            description: The values, for In and NotIn.
                            type: array
                            items:
                              type: string
                allowAdoption:
                  description: "Let those namespaces adopt whatever the principal can reach. Absent: false."
                  type: boolean
            status:
              description: What the manager last saw.
              default:
                observedGeneration: -1
              type: object
              properties:
                observedGeneration:
                  description: The generation that was last looked at; -1 before the first look.
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                id:
                  description: The id in Databricks.
                  type: string
                url:
                  description: The page in Databricks.
                  type: string
                conditions:
                  description: Whether it works and, if not, why.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        description: Ready, Reconciling or Stalled; on a Run also Complete or Failed.
                        type: string
                      status:
                        description: Whether the condition holds.
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        description: The cause, as one word to look up.
                        type: string
                      message:
                        description: What is wrong and what to do.
                        type: string
                      lastTransitionTime:
                        description: When status last changed.
                        type: string
                        format: date-time
                      observedGeneration:
                        description: The generation that the condition speaks of.
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                principal:
                  description: Who the credential signs in as.
                  type: string
