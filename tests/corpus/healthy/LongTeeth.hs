-- Three jobs, each of which fills a map.
import Control.Monad
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Work

main :: IO ()
main = forM_ [1 .. 3] $ \job ->
  print (Map.size (foldl' (\m i -> Map.insert (hash i) (work 12 (i + job)) m) Map.empty [1 .. 130000]))
